// The files of the open project, one of them shown. Each keeps its cursor and its history while another is shown.
import type { Name } from '../syntax/cursor.ts';
import { contentOf, type Content } from './files/content.ts';
import type { Project } from './project.ts';
import type { CodeVariants } from './text/code-completion.ts';
import { TextEditor } from './text/text-editor.ts';

export interface TabsListener {
  readonly onType: (path: string, text: string) => void;
  readonly namesAt: (path: string, variants: CodeVariants) => Promise<Name[]>;
}

/** The old path and the new, if one file has gone and one with its content has come. */
function renamedIn(before: Project, after: Project): [string, string] | null {
  if (before.path !== after.path) return [before.path, after.path];
  const onlyIn = (a: Project, b: Project): string[] =>
    Object.keys(a.attachments).filter((path) => !Object.hasOwn(b.attachments, path));
  const [[from], [to]] = [onlyIn(before, after), onlyIn(after, before)];
  return from !== undefined && before.attachments[from] === after.attachments[to] ? [from, to] : null;
}

export class Tabs {
  shown: string;
  private project: Project;
  private readonly listener: TabsListener;
  /** These are made when first needed. */
  private readonly editors = new Map<string, TextEditor>();
  private readonly contents = new Map<string, Content>();
  /** The file whose keystroke is being taken into the project. */
  private typing: string | null = null;

  constructor(project: Project, listener: TabsListener) {
    this.project = project;
    this.listener = listener;
    this.shown = project.path;
  }

  /** The scenario's first. */
  get paths(): string[] {
    const { path, attachments } = this.project;
    return [path, ...Object.keys(attachments).sort((a, b) => a.localeCompare(b, 'en', { numeric: true }))];
  }

  get content(): Content {
    return this.contentAt(this.shown);
  }

  /** Null unless the file that is shown is text. */
  get editor(): TextEditor | null {
    return this.editorAt(this.shown);
  }

  /** From the first call on, the changes of that file can be undone. */
  editorAt(path: string): TextEditor | null {
    const content = this.contentAt(path);
    if (content.kind !== 'text') return null;
    const editor = this.editors.get(path) ?? this.newEditor(path, content.text);
    this.editors.set(path, editor);
    return editor;
  }

  /** Takes over the project's new state. What another tab has done cannot be undone in this one. */
  follow(project: Project, isOwn: boolean): void {
    const before = this.project;
    this.project = project;
    const { paths } = this;
    for (const path of this.contents.keys())
      if (project.attachments[path] !== before.attachments[path]) this.contents.delete(path);
    const renamed = renamedIn(before, project);
    if (renamed) this.move(...renamed);
    for (const [path, editor] of this.editors) {
      if (path === this.typing) continue;
      const content = paths.includes(path) ? this.contentAt(path) : null;
      const hasChanged =
        path === project.path ? project.text !== before.text : project.attachments[path] !== before.attachments[path];
      if (content?.kind !== 'text') this.drop(path);
      else if (hasChanged) editor.adopt(content.text, isOwn);
    }
    if (!paths.includes(this.shown)) this.shown = project.path;
  }

  destroy(): void {
    for (const path of this.editors.keys()) this.drop(path);
  }

  private contentAt(path: string): Content {
    if (path === this.project.path) return { kind: 'text', text: this.project.text };
    const content = this.contents.get(path) ?? contentOf(this.project.attachments[path]);
    this.contents.set(path, content);
    return content;
  }

  /** All the project's XML, in which names are declared. */
  private allXml(): string {
    const contents = this.paths
      .filter((path, index) => index === 0 || /\.xml$/i.test(path))
      .map((path) => this.contentAt(path));
    return contents.map((each) => (each.kind === 'text' ? each.text : '')).join('\n');
  }

  private newEditor(path: string, text: string, earlier?: TextEditor): TextEditor {
    const onType = (typed: string): void => {
      this.typing = path;
      this.listener.onType(path, typed);
      this.typing = null;
    };
    return new TextEditor(
      text,
      {
        path,
        isScenario: path === this.project.path,
        onType,
        allXml: () => this.allXml(),
        namesAt: (variants) => this.listener.namesAt(path, variants),
      },
      earlier,
    );
  }

  private move(from: string, to: string): void {
    const [earlier, content] = [this.editors.get(from), this.contentAt(to)];
    if (earlier && content.kind === 'text') this.editors.set(to, this.newEditor(to, content.text, earlier));
    if (this.shown === from) this.shown = to;
  }

  private drop(path: string): void {
    this.editors.get(path)?.destroy();
    this.editors.delete(path);
  }
}
