// CodeMirror in the page's colours, which follow the system's light or dark scheme.
import { HighlightStyle, syntaxHighlighting } from '@codemirror/language';
import { EditorView } from '@codemirror/view';
import { tags } from '@lezer/highlight';

const tint = (colour: string, percent: number): string =>
  `color-mix(in srgb, var(--${colour}) ${percent}%, transparent)`;

const theme = EditorView.theme({
  '&': { height: '100%', fontSize: 'var(--code-size)' },
  '&.cm-focused': { outline: 'none' },
  '.cm-scroller': { fontFamily: 'var(--code)', lineHeight: '1.55' },
  '.cm-content': { padding: '10px 0' },
  '.cm-cursor': { borderLeftColor: 'var(--ink)' },
  '.cm-gutters': { border: 'none', background: 'var(--surface)', color: 'var(--faint)' },
  '.cm-lineNumbers .cm-gutterElement': { paddingLeft: '12px' },
  '.cm-activeLine, .cm-activeLineGutter': { background: tint('ink', 4) },
  '.cm-selectionBackground, &.cm-focused > .cm-scroller > .cm-selectionLayer .cm-selectionBackground': {
    background: tint('accent', 24),
  },
  '.cm-selectionMatch, &.cm-focused .cm-matchingBracket': { background: tint('accent', 13) },
  '&.cm-focused .cm-nonmatchingBracket': { background: 'none' },
  '.cm-foldPlaceholder': { border: 'none', padding: '0 6px', background: 'var(--rule)', color: 'var(--ink)' },
  '.cm-tooltip, .cm-panels': { borderColor: 'var(--rule)', background: 'var(--surface)', color: 'var(--ink)' },
  '.cm-tooltip': { borderRadius: '8px', boxShadow: 'var(--shadow)' },
  '.cm-tooltip.cm-tooltip-autocomplete > ul': { borderRadius: '7px', fontFamily: 'var(--code)', maxHeight: '16em' },
  '.cm-tooltip.cm-tooltip-autocomplete > ul > li': { padding: '4px 10px' },
  '.cm-tooltip-autocomplete ul li[aria-selected]': { background: 'var(--accent)', color: 'var(--on-accent)' },
  '.cm-tooltip.cm-completionInfo': { padding: '0' },
  '.doc, .cm-diagnostic': { maxWidth: 'min(26em, 90vw)', padding: '7px 11px' },
  '.cm-textfield, .cm-button': {
    border: '1px solid var(--rule)',
    borderRadius: '6px',
    background: 'var(--surface)',
    fontSize: 'inherit',
  },
});

const colours = HighlightStyle.define([
  { tag: tags.tagName, color: 'var(--accent)' },
  { tag: tags.attributeName, color: 'var(--attribute)' },
  { tag: [tags.attributeValue, tags.character], color: 'var(--value)' },
  { tag: [tags.angleBracket, tags.definitionOperator, tags.processingInstruction, tags.meta], color: 'var(--faint)' },
  { tag: tags.keyword, color: 'var(--attribute)' },
  { tag: [tags.string, tags.number, tags.bool], color: 'var(--value)' },
  { tag: tags.comment, color: 'var(--faint)', fontStyle: 'italic' },
  { tag: tags.invalid, color: 'var(--danger)' },
]);

export const look = [theme, syntaxHighlighting(colours)];
