/** CodeMirror, set up for Python. It is a script of its own, which loads after the first output. */

import { closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, isolateHistory } from "@codemirror/commands";
import { pythonLanguage } from "@codemirror/lang-python";
import { bracketMatching, indentOnInput, indentUnit } from "@codemirror/language";
import { EditorState } from "@codemirror/state";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { differingSpan } from "../changes";
import { completion } from "./completion";
import { faultLine, markFault } from "./fault-line";
import { foldRegions, regionFolding } from "./regions";
import { theme } from "./theme";
import { wholeTextInput } from "./whole-text";

export interface Editor {
  text(): string;
  /** A change that Ctrl+Z takes back. */
  edit(text: string): void;
  /** Other code altogether, from which Ctrl+Z does not lead back. */
  load(text: string): void;
  markLine(line: number | undefined): void;
}

/**
 * Takes over the textarea's text, selection, scroll position and focus.
 * `earlier` gives the code that runs first, whose names are completed too.
 */
export function replaceTextarea(
  textarea: HTMLTextAreaElement,
  onChange: () => void,
  earlier: () => string[],
): Editor {
  const { selectionStart, selectionEnd, scrollTop, scrollLeft } = textarea;
  const hadFocus = textarea.matches(":focus");
  const extensions = [
    pythonLanguage,
    indentUnit.of("    "),
    indentOnInput(),
    bracketMatching(),
    closeBrackets(),
    completion(earlier),
    history(),
    lineNumbers(),
    // Tab is left unbound, so that it moves on to the next control.
    keymap.of([...closeBracketsKeymap, ...defaultKeymap, ...historyKeymap]),
    regionFolding,
    faultLine,
    wholeTextInput,
    theme,
    EditorView.contentAttributes.of({ "aria-label": textarea.ariaLabel ?? "", tabindex: "0" }),
    EditorView.updateListener.of((update) => update.docChanged && onChange()),
  ];
  const view = new EditorView({
    doc: textarea.value,
    selection: { anchor: selectionStart, head: selectionEnd },
    root: textarea.getRootNode() as Document | ShadowRoot,
    extensions,
  });
  foldRegions(view);
  textarea.replaceWith(view.dom);
  view.coordsAtPos(0); // measures now, or the line numbers would jump into place a frame later
  if (hadFocus) view.focus();
  view.scrollDOM.scrollTo(scrollLeft, scrollTop);
  return {
    text: () => view.state.doc.toString(),
    edit: (text) => edit(view, text),
    load(doc) {
      view.setState(EditorState.create({ doc, extensions }));
      foldRegions(view);
    },
    markLine: (line) => markFault(view, line),
  };
}

/** Changes only the stretch that differs, so the cursor and the folds around it stay. */
function edit(view: EditorView, text: string): void {
  const changes = differingSpan(view.state.doc.toString(), text);
  view.dispatch({ changes, annotations: isolateHistory.of("full") });
}
