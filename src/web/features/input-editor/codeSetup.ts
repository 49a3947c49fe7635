// CodeMirror for an input's JSON, in the theme's colours.
import { json, jsonLanguage } from '@codemirror/lang-json';
import { HighlightStyle, syntaxHighlighting } from '@codemirror/language';
import type { Extension } from '@codemirror/state';
import { EditorView } from '@codemirror/view';
import { tags } from '@lezer/highlight';
import { basicSetup } from 'codemirror';
import { PARAMETERS, STEP_FIELDS } from '../../../formats/nsfsim/parameters';

const colour = (token: string): string => `var(--chakra-colors-${token})`;
const tint = (token: string, percent: number): string =>
  `color-mix(in srgb, ${colour(token)} ${percent}%, transparent)`;

const THEME = EditorView.theme({
  '&': { height: '100%', fontSize: '12px', color: colour('fg'), backgroundColor: colour('bg-panel') },
  '&.cm-focused': { outline: `1px solid ${colour('brand-focus-ring')}`, outlineOffset: '-1px' },
  '.cm-scroller': { fontFamily: 'var(--chakra-fonts-mono)', lineHeight: '1.6', scrollbarWidth: 'thin' },
  '.cm-gutters': {
    color: colour('fg-muted'),
    backgroundColor: colour('bg-subtle'),
    borderColor: colour('border'),
  },
  '.cm-activeLine, .cm-activeLineGutter': { backgroundColor: tint('fg', 4) },
  // A wrapped list hangs below its key.
  '.cm-line': { paddingLeft: 'calc(6px + 8ch)', textIndent: '-8ch' },
  '.cm-cursor': { borderColor: colour('fg') },
  '.cm-selectionBackground': { background: `${tint('brand-solid', 25)} !important` },
  '.cm-tooltip, .cm-panels, .cm-textfield, .cm-button, .cm-foldPlaceholder': {
    color: colour('fg'),
    background: colour('bg-panel'),
    borderColor: colour('border-emphasized'),
  },
  '.cm-tooltip': { maxWidth: '28rem' },
});

const HIGHLIGHTS = HighlightStyle.define([
  { tag: tags.propertyName, color: colour('brand-fg') },
  { tag: tags.string, color: colour('fg-muted') },
  { tag: [tags.null, tags.bool], color: colour('purple-fg') },
]);

const KEY_OPTIONS = Object.entries({ ...PARAMETERS, ...STEP_FIELDS }).map(([label, { unit, help }]) => ({
  label,
  detail: unit,
  info: help,
}));

const KEY_COMPLETION = jsonLanguage.data.of({
  autocomplete(context: { matchBefore(pattern: RegExp): { from: number; text: string } | null }) {
    const typed = context.matchBefore(/(?:^|[{,])\s*"[a-z]\w*/);
    return (
      typed && { from: typed.from + typed.text.indexOf('"') + 1, options: KEY_OPTIONS, validFor: /^\w*$/ }
    );
  },
});

export function codeSetup(label: string): Extension {
  return [
    basicSetup,
    json(),
    KEY_COMPLETION,
    THEME,
    syntaxHighlighting(HIGHLIGHTS),
    EditorView.lineWrapping,
    EditorView.contentAttributes.of({ 'aria-label': label, tabindex: '0' }),
  ];
}
