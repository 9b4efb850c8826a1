/**
 * CodeMirror learns of typed text by reading the DOM, where gaps stand for the lines out of sight.
 * A script that selects everything and inserts text, as Playwright does, would leave those lines
 * behind. Such text is applied directly, and so is text of many lines, which Chromium is slow at.
 */

import { EditorView } from "@codemirror/view";

function selectedRange(view: EditorView): Range | undefined {
  // Only Chromium gives a shadow root a selection of its own.
  const selection = (view.root as Document).getSelection?.() ?? getSelection();
  const range = selection?.rangeCount ? selection.getRangeAt(0) : undefined;
  return range && view.contentDOM.contains(range.commonAncestorContainer) ? range : undefined;
}

function isGap(node: Node): boolean {
  return node instanceof Element && node.matches(".cm-gap");
}

export const wholeTextInput = EditorView.domEventHandlers({
  beforeinput({ inputType, data }, view) {
    const range = inputType === "insertText" && selectedRange(view);
    if (!range || data === null) return false;
    const { startContainer: start, endContainer: end } = range;
    if (!isGap(start) && !isGap(end) && !data.includes("\n")) return false;
    const from = isGap(start) ? 0 : view.posAtDOM(start, range.startOffset);
    const to = isGap(end) ? view.state.doc.length : view.posAtDOM(end, range.endOffset);
    const insert = view.state.toText(data);
    view.dispatch({
      changes: { from, to, insert },
      selection: { anchor: from + insert.length },
      userEvent: "input.type",
    });
    return true;
  },
});
