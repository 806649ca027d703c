// CodeMirror, set up for the files of a project.
import { acceptCompletion, autocompletion, type CompletionSource } from '@codemirror/autocomplete';
import { historyField, indentWithTab, insertTab } from '@codemirror/commands';
import { javascript } from '@codemirror/lang-javascript';
import { xml } from '@codemirror/lang-xml';
import { setDiagnostics, type Diagnostic as Mark } from '@codemirror/lint';
import { diff } from '@codemirror/merge';
import { Annotation, EditorState, Transaction, type Extension, type Text } from '@codemirror/state';
import { EditorView, keymap, type ViewUpdate } from '@codemirror/view';
import { basicSetup } from 'codemirror';
import type { Diagnostic } from '../../diagnostics/diagnostic.ts';
import { baseName } from '../files/paths.ts';
import { closingTags } from './closing-tags.ts';
import { completeScript, completeSnippet, type AskCompiler } from './code-completion.ts';
import { completeScenario, meaningUnderPointer } from './completion.ts';
import { look } from './look.ts';
import { wrapping } from './wrapping.ts';

function offsetOf(text: Text, { line, column }: Diagnostic): number {
  const { from, to } = text.line(Math.max(1, Math.min(Math.floor(line), text.lines)));
  return Math.max(from, Math.min(from + Math.floor(column) - 1, to));
}

/** A diagnostic says only where it starts, so the word, attribute or tag name there is marked. */
function markOf(text: Text, diagnostic: Diagnostic): Mark {
  const { severity, message, hint } = diagnostic;
  const from = offsetOf(text, diagnostic);
  const word = /^<?\/?[\p{L}\p{N}_:-]+(="[^"]*")?|^./u.exec(text.sliceString(from, text.lineAt(from).to))?.[0] ?? '';
  return { from, to: from + word.length, severity, message: hint ? `${message}. ${hint}` : message };
}

export interface TextHost {
  readonly path: string;
  readonly isScenario: boolean;
  readonly onType: (text: string) => void;
  readonly allXml: () => string;
  readonly namesAt: AskCompiler;
}

/** Marks a change that the project has already. */
const adopted = Annotation.define<boolean>();

function languageOf({ path, isScenario, allXml, namesAt }: TextHost): Extension {
  const completing = (...override: CompletionSource[]): Extension => autocompletion({ override, icons: false });
  if (isScenario || /\.xml$/i.test(path))
    return [xml(), closingTags, completing(completeScenario(allXml), completeSnippet(namesAt)), meaningUnderPointer];
  if (/\.[cm]?[jt]s$/i.test(path))
    return [javascript({ typescript: /ts$/i.test(path) }), completing(completeScript(namesAt))];
  return /\.svg$/i.test(path) ? [xml(), closingTags] : [];
}

/** In a table, a tab separates cells, and a quote needs no partner. */
const forTables = [
  keymap.of([{ key: 'Tab', run: insertTab }]),
  EditorState.languageData.of(() => [{ closeBrackets: { brackets: [] } }]),
];

export class TextEditor {
  private readonly view: EditorView;

  /** It takes over the text, the cursor and the history of an `earlier` one. */
  constructor(text: string, host: TextHost, earlier?: TextEditor) {
    const onUpdate = ({ docChanged, transactions, state }: ViewUpdate): void => {
      if (docChanged && !transactions.some((each) => each.annotation(adopted))) host.onType(state.doc.toString());
    };
    const name = host.isScenario ? 'Scenario' : baseName(host.path);
    const extensions = [
      basicSetup,
      languageOf(host),
      /\.[ct]sv$/i.test(host.path) ? forTables : [],
      keymap.of([{ key: 'Tab', run: acceptCompletion }, indentWithTab]),
      look,
      wrapping,
      EditorView.contentAttributes.of({ 'aria-label': name, 'aria-describedby': 'keys' }),
      EditorView.updateListener.of(onUpdate),
    ];
    const fields = { history: historyField };
    const state = earlier
      ? EditorState.fromJSON(earlier.view.state.toJSON(fields), { extensions }, fields)
      : EditorState.create({ doc: text, extensions });
    this.view = new EditorView({ state });
  }

  get element(): HTMLElement {
    return this.view.dom;
  }

  /** Changes only what differs, so that the cursor and the history keep their places. */
  adopt(text: string, canBeUndone: boolean): void {
    const differences = diff(this.view.state.doc.toString(), text, { timeout: 200 });
    this.view.dispatch({
      changes: differences.map(({ fromA, toA, fromB, toB }) => ({
        from: fromA,
        to: toA,
        insert: text.slice(fromB, toB),
      })),
      annotations: [adopted.of(true), Transaction.addToHistory.of(canBeUndone)],
    });
  }

  focus(): void {
    this.view.focus();
  }

  mark(diagnostics: readonly Diagnostic[]): void {
    const { state } = this.view;
    const marks = diagnostics.map((diagnostic) => markOf(state.doc, diagnostic));
    this.view.dispatch(setDiagnostics(state, marks));
  }

  goTo(diagnostic: Diagnostic): void {
    const anchor = offsetOf(this.view.state.doc, diagnostic);
    this.view.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y: 'center' }) });
    this.view.focus();
  }

  destroy(): void {
    this.view.destroy();
  }
}
