// Long lines wrap, and go on under their own indentation, so that the tree of elements stays readable.
import { Decoration, EditorView, MatchDecorator, ViewPlugin, type ViewUpdate } from '@codemirror/view';

/** In characters. More would leave a narrow window no room for the text. */
const MOST_INDENT = 20;

const indents = new MatchDecorator({
  regexp: /^ *\S/g,
  decorate(add, from, to) {
    const indent = Math.min(to - from + 1, MOST_INDENT);
    const style = `border-left: ${indent}ch solid transparent; text-indent: -${indent}ch`;
    add(from, from, Decoration.line({ attributes: { style } }));
  },
});

const hangingIndent = ViewPlugin.define(
  (view) => ({
    decorations: indents.createDeco(view),
    update(update: ViewUpdate) {
      if (update.docChanged || update.viewportChanged) this.decorations = indents.createDeco(update.view);
    },
  }),
  { decorations: ({ decorations }) => decorations },
);

export const wrapping = [EditorView.lineWrapping, hangingIndent];
