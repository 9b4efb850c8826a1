/** The editor's look. Its colours and measures are the variables of styles/theme.css. */

import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import { EditorView } from "@codemirror/view";
import { tags } from "@lezer/highlight";

const frame = EditorView.theme({
  "&.cm-focused": { outline: "none" },
  ".cm-scroller": { padding: "var(--code-padding) 0", font: "inherit", overflow: "auto" },
  ".cm-content": { padding: "0", caretColor: "var(--ink) !important" },
  ".cm-line": { padding: "0 16px 0 0" },
  ".cm-gutters": { background: "var(--surface)", color: "var(--muted)", border: "none" },
  ".cm-lineNumbers .cm-gutterElement": {
    minWidth: "var(--gutter)",
    padding: "0 var(--code-padding) 0 0",
    fontSize: "0.85em",
    lineHeight: "var(--code-line)",
  },
  // An editor out of sight is not measured, and guesses the height of a line.
  ".cm-gutterElement + .cm-gutterElement": { minHeight: "var(--code-line)" },
  "&.cm-focused .cm-matchingBracket": { background: "var(--band)" },
  ".cm-fault": { background: "var(--warn-wash)", boxShadow: "inset 0 -1px var(--warn)" },
  ".cm-tooltip": {
    overflow: "hidden",
    border: "1px solid var(--edge)",
    borderRadius: "6px",
    background: "var(--surface)",
  },
  ".cm-tooltip.cm-tooltip-autocomplete > ul": { font: "inherit", minWidth: "12em" },
  ".cm-tooltip.cm-tooltip-autocomplete > ul > li": { padding: "4px 8px" },
  ".cm-tooltip.cm-tooltip-autocomplete > ul > li[aria-selected]": {
    background: "var(--accent)",
    color: "var(--paper)",
  },
  ".cm-completionMatchedText": { textDecoration: "none", fontWeight: "700" },
  ".cm-unfold": {
    margin: "0 0 0 1ch",
    padding: "0 8px",
    minHeight: "0",
    border: "none",
    borderRadius: "4px",
    background: "var(--band)",
    color: "var(--accent)",
    font: "500 12px / 18px var(--sans)",
    cursor: "pointer",
  },
});

const colours = HighlightStyle.define([
  { tag: [tags.keyword, tags.modifier], color: "var(--keyword)" },
  { tag: [tags.string, tags.special(tags.string)], color: "var(--good)" },
  { tag: [tags.number, tags.bool, tags.null], color: "var(--number)" },
  { tag: tags.comment, color: "var(--muted)" },
  {
    tag: [tags.function(tags.definition(tags.variableName)), tags.definition(tags.className)],
    color: "var(--accent)",
    fontWeight: "600",
  },
]);

export const theme = [frame, syntaxHighlighting(colours)];
