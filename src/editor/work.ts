// One scenario while it is open: its text, its problems and its scene.
import { NO_SCRIPT, htmlPage, inlineScript, packedScript } from '../compiler/page.ts';
import type { Diagnostic } from '../diagnostics/diagnostic.ts';
import { saveFile } from '../player/save-file.ts';
import type { Compiler } from './compiler/client.ts';
import type { Compilation } from './compiler/worker.ts';
import { declaredAsUtf8 } from './disk.ts';
import { Preview } from './preview.ts';
import { pagePart, shortName, type Attachments, type Project } from './project.ts';
import { TextEditor } from './text/text-editor.ts';

/** Milliseconds without a keystroke after which the text is compiled. */
const TYPING_PAUSE = 250;

export interface WorkListener {
  /** The user has changed the text. */
  readonly onEdit: (work: Work) => void;
  readonly onChange: () => void;
}

export class Work {
  project: Project;
  /** Null until a scenario from the gallery is changed. */
  draftId: string | null;
  /** The latest to have finished. */
  compilation: Compilation | null = null;
  readonly editor: TextEditor;
  readonly preview: Preview;
  private readonly compiler: Compiler;
  private readonly listener: WorkListener;
  /** What `compilation` was made from. */
  private compiled: Project | null = null;
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(project: Project, draftId: string | null, compiler: Compiler, listener: WorkListener) {
    this.project = project;
    this.draftId = draftId;
    this.compiler = compiler;
    this.listener = listener;
    this.preview = new Preview(project.path, () => this.showProblems());
    this.editor = new TextEditor(project.text, (text) => {
      if (text === this.project.text) return;
      this.change({ text });
      listener.onEdit(this);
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

  /** For a change that is stored already, since another tab has made it. */
  follow(text: string): void {
    if (text === this.project.text) return;
    this.change({ text });
    this.editor.replace(text);
  }

  attach(attachments: Attachments): void {
    this.change({ attachments: { ...this.project.attachments, ...attachments } });
  }

  save(): void {
    this.download('xml', declaredAsUtf8(this.project.text), 'application/xml');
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
    this.download('html', page, 'text/html');
    return true;
  }

  close(): void {
    clearTimeout(this.timer);
    this.preview.destroy();
    this.editor.destroy();
  }

  private download(ending: string, text: string, type: string): void {
    saveFile(new Blob([text], { type }), `${shortName(this.project.path)}.${ending}`);
  }

  private change(parts: Partial<Project>): void {
    this.project = { ...this.project, ...parts };
    // What had to be stopped must not run again in place of the mended text.
    if (this.preview.state !== 'live') this.preview.program = null;
    clearTimeout(this.timer);
    this.timer = setTimeout(() => void this.compile(), TYPING_PAUSE);
  }

  private async compile(): Promise<Compilation> {
    const { project } = this;
    const compilation = await this.compiler.compile(project);
    if (project !== this.project) return compilation;
    [this.compilation, this.compiled] = [compilation, project];
    if (compilation.program) this.preview.show(compilation.program);
    this.showProblems();
    return compilation;
  }

  private showProblems(): void {
    // Marks move with the text, whereas lines and columns are those of the text that was compiled.
    if (this.compiled === this.project)
      this.editor.mark(this.problems.filter(({ file }) => file === this.project.path));
    this.listener.onChange();
  }
}
