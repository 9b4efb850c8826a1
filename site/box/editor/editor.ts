/** CodeMirror, set up for Python. It is a script of its own, which loads after the first output. */

import { defaultKeymap, history, historyKeymap, isolateHistory } from "@codemirror/commands";
import { pythonLanguage } from "@codemirror/lang-python";
import { bracketMatching, indentOnInput, indentUnit } from "@codemirror/language";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { faultLine, markFault } from "./fault-line";
import { foldRegions, regionFolding } from "./regions";
import { theme } from "./theme";
import { wholeTextInput } from "./whole-text";

export interface Editor {
  text(): string;
  setText(text: string): void;
  markLine(line: number | undefined): void;
}

/** Takes over the textarea's text, selection, scroll position and focus. */
export function replaceTextarea(textarea: HTMLTextAreaElement, onChange: () => void): Editor {
  const { selectionStart, selectionEnd, scrollTop, scrollLeft } = textarea;
  const hadFocus = textarea.matches(":focus");
  const view = new EditorView({
    doc: textarea.value,
    selection: { anchor: selectionStart, head: selectionEnd },
    root: textarea.getRootNode() as Document | ShadowRoot,
    extensions: [
      pythonLanguage,
      indentUnit.of("    "),
      indentOnInput(),
      bracketMatching(),
      history(),
      lineNumbers(),
      // Tab is left unbound, so that it moves on to the next control.
      keymap.of([...defaultKeymap, ...historyKeymap]),
      regionFolding,
      faultLine,
      wholeTextInput,
      theme,
      EditorView.contentAttributes.of({ "aria-label": textarea.ariaLabel ?? "", tabindex: "0" }),
      EditorView.updateListener.of((update) => update.docChanged && onChange()),
    ],
  });
  foldRegions(view);
  textarea.replaceWith(view.dom);
  view.coordsAtPos(0); // measures now, or the line numbers would jump into place a frame later
  if (hadFocus) view.focus();
  view.scrollDOM.scrollTo(scrollLeft, scrollTop);
  return {
    text: () => view.state.doc.toString(),
    setText: (text) => setText(view, text),
    markLine: (line) => markFault(view, line),
  };
}

/** Changes only the stretch that differs, so the cursor and the folds around it stay. */
function setText(view: EditorView, text: string): void {
  const old = view.state.doc.toString();
  const shortest = Math.min(old.length, text.length);
  let from = 0;
  while (from < shortest && old[from] === text[from]) from++;
  let kept = 0;
  while (kept < shortest - from && old.at(-1 - kept) === text.at(-1 - kept)) kept++;
  view.dispatch({
    changes: { from, to: old.length - kept, insert: text.slice(from, text.length - kept) },
    annotations: isolateHistory.of("full"),
  });
  foldRegions(view, from, text.length - kept);
}
