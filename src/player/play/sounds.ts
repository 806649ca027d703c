// The sounds of events, and the music of a run. Nothing sounds before the reader has touched the page.
import type { EventRecord } from '../../aor/api/values.ts';
import type { Run } from '../../aor/run.ts';
import type { EventAppearance, Presentation } from '../../scenario/user-interface/presentation-types.ts';
import { mapEvent, onAppearance } from '../../view/appearances.ts';
import type { Host } from './host.ts';
import { playTune, type Shaping } from './tunes.ts';

/** Milliseconds between two soundings of one appearance. A hail of events is then a patter, and no roar. */
const LEAST_GAP = 80;
const MOST_RECORDINGS = 8;

export class Sounds {
  isOn = true;
  /** Whether there is anything to hear. */
  readonly exist: boolean;
  private readonly host: Host;
  private readonly media: ReadonlyMap<string, string>;
  private readonly music: HTMLAudioElement | null;
  private readonly recordings = new Set<HTMLAudioElement>();
  private readonly lastTimes = new Map<EventAppearance, number>();
  private synthesizer: AudioContext | null = null;
  private isMusicOn = false;

  constructor(host: Host, { appearances, introSoundFile = '' }: Presentation, media: ReadonlyMap<string, string>) {
    const music = media.get(introSoundFile);
    this.host = host;
    this.media = media;
    this.music = music === undefined ? null : Object.assign(new Audio(music), { loop: true, volume: 0.5 });
    this.exist = this.music !== null || appearances.some(this.isAudible);
    host.signal.addEventListener('abort', () => this.setOn(false));
  }

  setOn(isOn: boolean): void {
    this.isOn = isOn;
    this.settle();
    if (isOn) return;
    for (const recording of this.recordings) recording.pause();
    void this.synthesizer?.close();
    this.synthesizer = null;
  }

  follow(run: Run): void {
    onAppearance(run, this.isAudible, (appearance, record) => this.sound(run, appearance, record));
  }

  /** The music plays while the run does. */
  settle(): void {
    const isOn = this.isAllowed && this.host.isPlaying;
    if (isOn === this.isMusicOn) return;
    this.isMusicOn = isOn;
    // A browser that refuses to play, or cannot decode the file, leaves the run as it is.
    if (isOn) this.music?.play().catch(() => {});
    else this.music?.pause();
  }

  private get isAllowed(): boolean {
    return this.isOn && (navigator.userActivation?.hasBeenActive ?? true);
  }

  private readonly isAudible = ({ sound, tunes }: EventAppearance): boolean => {
    const files = [sound?.soundFile, ...(sound?.maps.flatMap(({ v }) => v) ?? [])];
    return tunes.length > 0 || files.some((name) => this.media.has(name as string));
  };

  private sound(run: Run, appearance: EventAppearance, record: EventRecord): void {
    const { sound, tunes, duration } = appearance;
    const now = performance.now();
    if (!this.isAllowed || this.host.isRushing || now - (this.lastTimes.get(appearance) ?? -Infinity) < LEAST_GAP)
      return;
    this.lastTimes.set(appearance, now);
    if (sound) this.playRecording({ soundFile: sound.soundFile, duration, ...mapEvent(run, sound.maps, record) });
    for (const tune of tunes)
      playTune((this.synthesizer ??= new AudioContext()), tune, { duration, ...mapEvent(run, tune.maps, record) });
  }

  private playRecording({ soundFile = '', duration, volume = 1 }: Shaping & { soundFile?: string }): void {
    const address = this.media.get(soundFile);
    if (address === undefined || this.recordings.size >= MOST_RECORDINGS) return;
    const recording = Object.assign(new Audio(address), { volume: Math.min(1, Math.max(0, volume)) });
    const forget = (): void => void this.recordings.delete(recording);
    this.recordings.add(recording);
    recording.addEventListener('pause', forget);
    recording.play().then(() => duration !== undefined && setTimeout(() => recording.pause(), duration), forget);
  }
}
