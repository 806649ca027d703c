// The editor's state, and what its commands do. The address says what is open: `#scenario=PATH`, `#draft=ID`, or
// nothing for the gallery.
import { Compiler } from './compiler/client.ts';
import { Drafts } from './drafts.ts';
import type { Picked } from './files/dropped.ts';
import { attachmentsOf, projectsIn, readFiles } from './files/open.ts';
import { inheriting, olderVersionOf, placed } from './files/places.ts';
import { saveInFolder } from './files/save.ts';
import { Pictures } from './pictures.ts';
import type { Attachments, Edit, Exhibit, Project } from './project.ts';
import { STARTER } from './starter.ts';
import { Work, type WorkListener } from './work.ts';

export const addressOf = (kind: 'scenario' | 'draft', name: string): string =>
  `#${kind}=${encodeURIComponent(name).replaceAll('%2F', '/')}`;

const MOST_NAMES = 6;

const listed = (names: readonly string[]): string =>
  names.slice(0, MOST_NAMES).join(', ') + (names.length > MOST_NAMES ? ` and ${names.length - MOST_NAMES} more` : '');

export class App {
  readonly exhibits: readonly Exhibit[];
  readonly drafts = new Drafts({
    onOutsideChange: (id, paths) => void this.followOtherTab(id, paths),
    onStored: () => this.onChange(),
  });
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

  /** Each scenario becomes a draft. Files that come without a new one are added to the scenario that is open. */
  async open(files: readonly Picked[] | string): Promise<void> {
    if (typeof files === 'string') return this.tell(files);
    try {
      const opened = await readFiles(files);
      const { work } = this;
      const projects = projectsIn(opened);
      if (opened.size === 0) this.tell(files.length > 0 ? 'There is no file in that to open.' : null);
      else if (work && projects.every(({ path }) => olderVersionOf(path, work.project) !== undefined))
        this.attach(work, attachmentsOf(opened));
      else if (projects.length === 0) this.tell(`There is no <SimulationScenario> in ${listed([...opened.keys()])}.`);
      else
        location.hash = addressOf(
          'draft',
          projects.map((project) => this.drafts.add(inheriting(project, work?.project)))[0],
        );
    } catch (error) {
      this.tell((error as Error).message);
    }
  }

  async saveFolder({ project }: Work): Promise<void> {
    try {
      const folder = await saveInFolder(project);
      this.tell(folder === null ? null : `Saved in the folder ${folder}.`);
    } catch (error) {
      this.tell(`The folder could not be written: ${(error as Error).message}`);
    }
  }

  async exportPage(): Promise<void> {
    this.tell((await this.work?.exportPage()) ? null : 'A scenario with errors cannot be exported. Mend them first.');
  }

  removeDraft(id: string): void {
    this.drafts.remove(id);
    this.onChange();
  }

  private attach(work: Work, files: Attachments): void {
    const changes = placed(files, work.project);
    const isNewer = (path: string): boolean => Object.hasOwn(work.project.attachments, path);
    const namesOf = (paths: string[]): string => listed(paths.map((path) => work.nameOf(path)));
    const [newer, added] = [true, false].map((wanted) =>
      Object.keys(changes).filter((path) => isNewer(path) === wanted),
    );
    const canBeUndone = newer.filter((path) => work.tabs.editorAt(path)).length > 0;
    work.edit({ files: changes });
    const news = [
      added.length > 0 && `This scenario can now use ${namesOf(added)}.`,
      newer.length > 0 && `Replaced ${namesOf(newer)}.`,
      canBeUndone && 'Ctrl-Z in its tab brings a text back.',
    ];
    this.tell(news.filter(Boolean).join(' '));
  }

  private startWork(project: Project, draftId: string | null): Work {
    const listener: WorkListener = {
      onEdit: (work, edit) => this.store(work, edit),
      onDrop: (dropped) => void this.open(dropped),
      onChange: this.onChange,
    };
    return new Work(project, draftId, (this.compiler ??= new Compiler()), listener);
  }

  /** Only what has changed is written, since the rest may be newer in another tab. */
  private store(work: Work, { path, text, files = {} }: Edit): void {
    const { draftId, project } = work;
    const draft = this.drafts.get(draftId ?? '');
    if (draft) {
      this.drafts.write(draft.id, { path: path ?? draft.path, text: text ?? draft.text });
      this.drafts.writeFiles(draft.id, files);
    } else {
      work.draftId = this.drafts.add(project);
      history.replaceState(null, '', addressOf('draft', work.draftId));
    }
  }

  private async followOtherTab(id: string | null, paths: readonly string[] = []): Promise<void> {
    const { work } = this;
    const draft = id === work?.draftId ? this.drafts.get(id ?? '') : undefined;
    if (draft) work?.follow({ path: draft.path, text: draft.text });
    if (draft && paths.length > 0) {
      const { attachments } = await this.drafts.projectOf(draft);
      const contentOf = (path: string): string | null => (Object.hasOwn(attachments, path) ? attachments[path] : null);
      if (work === this.work) work?.follow({ files: Object.fromEntries(paths.map((path) => [path, contentOf(path)])) });
    }
    this.onChange();
  }
}
