// CodeMirror, set up for scenarios.
import { acceptCompletion, autocompletion } from '@codemirror/autocomplete';
import { indentWithTab } from '@codemirror/commands';
import { xml } from '@codemirror/lang-xml';
import { setDiagnostics, type Diagnostic as Mark } from '@codemirror/lint';
import type { Text } from '@codemirror/state';
import { EditorView, keymap } from '@codemirror/view';
import { basicSetup } from 'codemirror';
import type { Diagnostic } from '../../diagnostics/diagnostic.ts';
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

export class TextEditor {
  private readonly view: EditorView;

  constructor(text: string, onEdit: (text: string) => void) {
    this.view = new EditorView({
      doc: text,
      extensions: [
        basicSetup,
        xml(),
        autocompletion({ override: [completeScenario], icons: false }),
        meaningUnderPointer,
        keymap.of([{ key: 'Tab', run: acceptCompletion }, indentWithTab]),
        look,
        wrapping,
        EditorView.contentAttributes.of({ 'aria-label': 'Scenario', 'aria-describedby': 'keys' }),
        EditorView.updateListener.of(({ docChanged, state }) => docChanged && onEdit(state.doc.toString())),
      ],
    });
  }

  get element(): HTMLElement {
    return this.view.dom;
  }

  replace(text: string): void {
    this.view.dispatch({ changes: { from: 0, to: this.view.state.doc.length, insert: text } });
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
