/** Lets a script replace all of the code by selecting it and inserting text, as Playwright does. */

import { selectAll } from "@codemirror/commands";
import { EditorView, ViewPlugin } from "@codemirror/view";

/** Gaps stand for the lines out of sight. Only a script's selection starts or ends in one. */
function selectedInPage(view: EditorView) {
  // Only Chromium gives a shadow root a selection of its own.
  const selection = (view.root as Document).getSelection?.() ?? getSelection();
  const range = selection?.rangeCount ? selection.getRangeAt(0) : undefined;
  if (!range || !view.contentDOM.contains(range.commonAncestorContainer)) return undefined;
  const { startContainer: start, endContainer: end } = range;
  return {
    from: isGap(start) ? 0 : view.posAtDOM(start, range.startOffset),
    to: isGap(end) ? view.state.doc.length : view.posAtDOM(end, range.endOffset),
    hasGap: isGap(start) || isGap(end),
  };
}

function isGap(node: Node): boolean {
  return node instanceof Element && node.matches(".cm-gap");
}

/** CodeMirror would leave the gaps' lines behind, and Chromium is slow at text of many lines. */
const directInput = EditorView.domEventHandlers({
  beforeinput({ inputType, data }, view) {
    const selected = inputType === "insertText" && selectedInPage(view);
    if (!selected || data === null || !(selected.hasGap || data.includes("\n"))) return false;
    const { from, to } = selected;
    const insert = view.state.toText(data);
    view.dispatch({
      changes: { from, to, insert },
      selection: { anchor: from + insert.length },
      userEvent: "input.type",
    });
    return true;
  },
});

/** CodeMirror hears of a script's selection a task later, and any update before then undoes it. */
const lastingSelectAll = ViewPlugin.define((view) => ({
  update({ docChanged, selectionSet, state }) {
    const isAll = (span?: { from: number; to: number }) =>
      span?.from === 0 && span.to === state.doc.length;
    if (docChanged || selectionSet || !view.hasFocus || isAll(state.selection.main)) return;
    if (isAll(selectedInPage(view))) queueMicrotask(() => selectAll(view));
  },
}));

export const wholeTextInput = [directInput, lastingSelectAll];
