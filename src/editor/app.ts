// The editor's state, and what its commands do. The address says what is open: `#scenario=PATH`, `#draft=ID`, or
// nothing for the gallery.
import { Compiler } from './compiler/client.ts';
import { readFiles } from './disk.ts';
import { Drafts } from './drafts.ts';
import { Pictures } from './pictures.ts';
import type { Exhibit, Project } from './project.ts';
import { STARTER } from './starter.ts';
import { Work } from './work.ts';

export const addressOf = (kind: 'scenario' | 'draft', name: string): string =>
  `#${kind}=${encodeURIComponent(name).replaceAll('%2F', '/')}`;

export class App {
  readonly exhibits: readonly Exhibit[];
  readonly drafts = new Drafts(
    () => this.followOtherTab(),
    () => this.onChange(),
  );
  readonly pictures = new Pictures();
  /** Null in the gallery. */
  work: Work | null = null;
  notice: string | null = null;
  private compiler: Compiler | undefined;
  private readonly onChange: () => void;

  constructor(exhibits: readonly Exhibit[], onChange: () => void) {
    this.exhibits = exhibits;
    this.onChange = onChange;
  }

  async followAddress(): Promise<void> {
    const { hash } = location;
    const wanted = new URLSearchParams(hash.slice(1));
    const draft = this.drafts.get(wanted.get('draft') ?? '');
    const exhibit = this.exhibits.find(({ path }) => path === wanted.get('scenario'));
    const project = draft ? await this.drafts.projectOf(draft) : exhibit;
    if (hash !== location.hash) return;
    this.work?.close();
    this.work = project ? this.startWork(project, draft?.id ?? null) : null;
    this.tell(project || hash === '' ? null : 'That scenario is not here. A draft stays in the browser that made it.');
  }

  tell(notice: string | null): void {
    this.notice = notice;
    this.onChange();
  }

  createScenario(): void {
    location.hash = addressOf('draft', this.drafts.add({ path: 'my-scenario.xml', text: STARTER, attachments: {} }));
  }

  /** Each scenario becomes a draft. Files that come without one are added to the scenario that is open. */
  async open(files: readonly File[]): Promise<void> {
    if (files.length === 0) return;
    try {
      const { scenarios, attachments } = await readFiles(files);
      const ids = scenarios.map((scenario) => this.drafts.add({ ...scenario, attachments }));
      const names = Object.keys(attachments).join(', ');
      if (ids.length > 0) location.hash = addressOf('draft', ids[0]);
      else if (!this.work) this.tell(`There is no <SimulationScenario> in ${names}.`);
      else {
        this.work.attach(attachments);
        this.drafts.attach(this.store(this.work), this.work.project.attachments);
        this.tell(`This scenario can now use ${names}.`);
      }
    } catch (error) {
      this.tell((error as Error).message);
    }
  }

  async exportPage(): Promise<void> {
    this.tell((await this.work?.exportPage()) ? null : 'A scenario with errors cannot be exported. Mend them first.');
  }

  removeDraft(id: string): void {
    this.drafts.remove(id);
    this.onChange();
  }

  private startWork(project: Project, draftId: string | null): Work {
    const listener = { onEdit: (work: Work) => void this.store(work), onChange: this.onChange };
    return new Work(project, draftId, (this.compiler ??= new Compiler()), listener);
  }

  /** Returns the id of its draft. */
  private store(work: Work): string {
    if (work.draftId === null) {
      work.draftId = this.drafts.add(work.project);
      history.replaceState(null, '', addressOf('draft', work.draftId));
    } else this.drafts.write(work.draftId, work.project);
    this.onChange();
    return work.draftId;
  }

  private followOtherTab(): void {
    const draft = this.drafts.get(this.work?.draftId ?? '');
    if (draft) this.work?.follow(draft.text);
    this.onChange();
  }
}
