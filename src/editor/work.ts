// One project while it is open: its files, its problems and its scene.
import { NO_SCRIPT, htmlPage, inlineScript, packedScript } from '../compiler/page.ts';
import type { Diagnostic } from '../diagnostics/diagnostic.ts';
import { saveFile } from '../player/save-file.ts';
import type { Compiler } from './compiler/client.ts';
import type { Compilation } from './compiler/worker.ts';
import { editOfText } from './files/content.ts';
import type { Picked } from './files/dropped.ts';
import { relativePath, resolvePath } from './files/paths.ts';
import { movesToMissed } from './files/places.ts';
import { download } from './files/save.ts';
import { Preview } from './preview.ts';
import { type Edit, edited, pagePart, type Project, shortName } from './project.ts';
import { Tabs } from './tabs.ts';

/** Milliseconds without a keystroke after which the text is compiled. */
const TYPING_PAUSE = 250;

export interface WorkListener {
  /** The user has changed the project. */
  readonly onEdit: (work: Work, edit: Edit) => void;
  /** Files were dropped on the scene, or else it says why they cannot be had. */
  readonly onDrop: (dropped: readonly Picked[] | string) => void;
  readonly onChange: () => void;
}

export class Work {
  project: Project;
  /** Null until a scenario from the gallery is changed. */
  draftId: string | null;
  /** The latest to have finished. */
  compilation: Compilation | null = null;
  readonly tabs: Tabs;
  readonly preview: Preview;
  private readonly compiler: Compiler;
  private readonly listener: WorkListener;
  /** What `compilation` was made from, and the latest version without errors. */
  private compiled: Project | null = null;
  private sound: Project | null = null;
  /** The files that the scenario has read at some time, or that the user has named. They stay where they are. */
  private readonly settled = new Set<string>();
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(project: Project, draftId: string | null, compiler: Compiler, listener: WorkListener) {
    this.project = project;
    this.draftId = draftId;
    this.compiler = compiler;
    this.listener = listener;
    this.preview = new Preview(project.path, {
      onChange: () => this.showProblems(),
      onDrop: listener.onDrop,
      onSave: () => this.save(),
    });
    this.tabs = new Tabs(project, {
      onType: (path, text) => this.edit(editOfText(this.project, path, text)),
      namesAt: (path, variants) => compiler.complete({ project: this.project, sound: this.sound, path, ...variants }),
    });
    void this.compile();
  }

  get hasErrors(): boolean {
    return this.compilation?.program === null;
  }

  /** The errors first. The run's count only while it is a run of the present text. */
  get problems(): Diagnostic[] {
    const all = [...(this.compilation?.diagnostics ?? []), ...(this.hasErrors ? [] : this.preview.diagnostics)];
    return all.sort((a, b) => a.severity.localeCompare(b.severity));
  }

  /** As the scenario would name that file. */
  nameOf(path: string): string {
    return relativePath(path, this.project.path);
  }

  edit(edit: Edit): void {
    this.apply(edit, true);
    this.listener.onEdit(this, edit);
    this.listener.onChange();
  }

  /** For a change that is stored already, since another tab has made it. */
  follow(edit: Edit): void {
    const { path = this.project.path, text = this.project.text, files } = edit;
    if (files || path !== this.project.path || text !== this.project.text) this.apply(edit, false);
  }

  show(path: string, place?: Diagnostic): void {
    this.tabs.shown = path;
    this.showProblems();
    if (place) this.tabs.editor?.goTo(place);
  }

  addFile(name: string): void {
    const path = resolvePath(name, this.project.path);
    this.settled.add(path);
    this.edit({ files: { [path]: '' } });
    this.show(path);
    this.tabs.editor?.focus();
  }

  rename(from: string, name: string): void {
    const { path: scenario, attachments } = this.project;
    const to = resolvePath(name, scenario);
    if (to === from) return;
    this.settled.add(to);
    this.edit(from === scenario ? { path: to } : { files: { [from]: null, [to]: attachments[from] } });
    this.show(to);
  }

  save(): void {
    download(this.project);
  }

  /** Resolves to false if the scenario has errors. */
  async exportPage(): Promise<boolean> {
    const { program } = await this.compile();
    if (!program) return false;
    const scripts = [
      packedScript(pagePart('kit'), pagePart('unpack')),
      inlineScript(`aorsimKit.startPage(${program.model});`),
    ];
    const page = htmlPage(program.title, [NO_SCRIPT, ...scripts].join('\n'));
    saveFile(new Blob([page], { type: 'text/html' }), `${shortName(this.project.path)}.html`);
    return true;
  }

  close(): void {
    clearTimeout(this.timer);
    // A compilation that is under way then finds itself out of date.
    this.project = { ...this.project };
    this.preview.destroy();
    this.tabs.destroy();
  }

  private apply(edit: Edit, isOwn: boolean): void {
    this.project = edited(this.project, edit);
    this.tabs.follow(this.project, isOwn);
    // What had to be stopped must not run again in place of the mended text.
    if (this.preview.state !== 'live') this.preview.program = null;
    clearTimeout(this.timer);
    this.timer = setTimeout(() => void this.compile(), TYPING_PAUSE);
  }

  private async compile(): Promise<Compilation> {
    const { project } = this;
    const compilation = await this.compiler.compile(project);
    if (project !== this.project) return compilation;
    if (this.placeSpareFiles(compilation)) return this.compile();
    [this.compilation, this.compiled] = [compilation, project];
    if (compilation.program) {
      this.sound = project;
      this.preview.show(compilation.program);
    }
    this.showProblems();
    return compilation;
  }

  /** A browser tells only the names of files that are picked one by one. Returns whether any has moved. */
  private placeSpareFiles({ read, missed }: Compilation): boolean {
    const { attachments } = this.project;
    for (const path of read) this.settled.add(path);
    const spare = Object.keys(attachments).filter((path) => !this.settled.has(path));
    const files = movesToMissed(attachments, spare, missed);
    const moved = Object.keys(files);
    for (const path of moved) if (files[path] !== null) this.settled.add(path);
    if (moved.length > 0) this.edit({ files });
    return moved.length > 0;
  }

  private showProblems(): void {
    // Marks move with the text, whereas lines and columns are those of the text that was compiled.
    if (this.compiled === this.project)
      this.tabs.editor?.mark(this.problems.filter(({ file }) => file === this.tabs.shown));
    this.listener.onChange();
  }
}
