// All that lets a person play a scenario and hear it: its media, its input, and the agent that they control.
import type { ModelDefinition } from '../../aor/definition.ts';
import type { Run } from '../../aor/run.ts';
import type { Presentation } from '../../scenario/user-interface/presentation-types.ts';
import { presentationOf } from '../../view/user-interface.ts';
import type { Host } from './host.ts';
import { Keys } from './keys.ts';
import { News } from './news.ts';
import { feedClicks, feedPointer } from './pointer.ts';
import { Seat } from './seat.ts';
import { Sounds } from './sounds.ts';

export class Play {
  readonly host: Host;
  readonly presentation: Presentation;
  /** `data:` addresses by name. */
  readonly media: ReadonlyMap<string, string>;
  /** It fills as they are decoded. */
  readonly pictures = new Map<string, HTMLImageElement>();
  readonly seat: Seat | null;
  readonly keys: Keys;
  readonly news: News;
  readonly sounds: Sounds;
  private followed: Pick<Host, 'run' | 'story'> = { run: null, story: null };

  constructor(host: Host, definition: ModelDefinition) {
    const presentation = (this.presentation = presentationOf(definition));
    const { control, input, panels, media = {} } = presentation;
    const allPanels = [...panels, ...(control?.roles.flatMap((role) => role.panels) ?? [])];
    this.host = host;
    this.media = new Map(Object.entries(media));
    this.seat = control ? new Seat(host, control) : null;
    this.keys = new Keys(host, input, this.seat);
    this.news = new News(allPanels.flatMap(({ events }) => events ?? []));
    this.sounds = new Sounds(host, presentation, this.media);
    if (input.readsPointer) feedPointer(host);
    if (this.seat) feedClicks(host, this.seat);
    for (const [name, address] of this.media) if (address.startsWith('data:image/')) this.load(name, address);
  }

  /** After every step. */
  noteStep(): void {
    const run = this.follow();
    if (run) this.seat?.noteStep(run);
  }

  /** Between steps: before each frame, and after whatever the user does to the player. */
  settle(): void {
    this.follow();
    this.seat?.settle();
    this.follow();
    this.sounds.settle();
  }

  private follow(): Run | null {
    const { run, story } = this.host;
    if (run && run !== this.followed.run) {
      this.seat?.follow(run);
      this.sounds.follow(run);
      this.news.follow(run, story === this.followed.story);
      this.followed = { run, story };
    }
    if (run) this.news.listen(run);
    return run;
  }

  /** One that is damaged never arrives, and a plain colour stands in. */
  private load(name: string, address: string): void {
    const picture = Object.assign(new Image(), { src: address });
    picture.onload = () => {
      this.pictures.set(name, picture);
      this.host.invalidate();
    };
  }
}
