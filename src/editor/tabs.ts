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
    const { shown: path, content } = this;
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

  private newEditor(path: string, text: string): TextEditor {
    const onType = (typed: string): void => {
      this.typing = path;
      this.listener.onType(path, typed);
      this.typing = null;
    };
    return new TextEditor(text, {
      path,
      isScenario: path === this.project.path,
      onType,
      allXml: () => this.allXml(),
      namesAt: (variants) => this.listener.namesAt(path, variants),
    });
  }

  private drop(path: string): void {
    this.editors.get(path)?.destroy();
    this.editors.delete(path);
  }
}
