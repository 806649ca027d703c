// The end of a start tag brings its closing tag. Whoever types that in full all the same is left with one.
import { EditorState, Prec, type Transaction, type TransactionSpec } from '@codemirror/state';
import { EditorView } from '@codemirror/view';
import { markupOf } from '../project.ts';

/** Characters around the cursor in which a closing tag and its double are looked for. */
const REACH = 200;

/** CodeMirror would finish the name after `</`, and the rest of the typing would follow it. */
const plainSlash = EditorView.inputHandler.of((view, _from, _to, text, insertion) => {
  if (text === '/') view.dispatch(insertion());
  return text === '/';
});

/** Elements of one name may be nested, so a second closing tag is not always a double. */
function isClosedTooOften(xml: string, name: string): boolean {
  const tags = Array.from(markupOf(xml).matchAll(/<(\/?)([^\s<>/]+)(?:[^<>"']|"[^"<]*"|'[^'<]*')*>/g));
  const ofName = tags.filter(([tag, , each]) => each === name && !tag.endsWith('/>'));
  return 2 * ofName.filter(([, slash]) => slash).length > ofName.length;
}

function withoutDouble(typing: Transaction): Transaction | TransactionSpec[] {
  if (!typing.docChanged || !typing.isUserEvent('input')) return typing;
  const [{ head }, text] = [typing.newSelection.main, typing.newDoc];
  const [tag, name] = /<\/([^\s<>/]+)>$/.exec(text.sliceString(Math.max(0, head - REACH), head)) ?? [];
  const rest = text.sliceString(head, head + REACH);
  if (!tag || !rest.trimStart().startsWith(tag) || !isClosedTooOften(text.toString(), name)) return typing;
  return [typing, { changes: { from: head, to: head + rest.indexOf(tag) + tag.length }, sequential: true }];
}

export const closingTags = [Prec.high(plainSlash), EditorState.transactionFilter.of(withoutDouble)];
