/** Folds the data that a box marks with `# region TITLE` and `# endregion`. */

import { codeFolding, foldEffect, foldKeymap, foldService } from "@codemirror/language";
import type { EditorState } from "@codemirror/state";
import { type EditorView, keymap } from "@codemirror/view";
import { REGION } from "../region";

/** What each fold hides: from the end of the title's line to the end of the closing one. */
function regions(state: EditorState): { from: number; to: number }[] {
  return [...state.doc.toString().matchAll(REGION)].map((match) => {
    const [whole, hidden = ""] = match;
    const to = match.index + whole.length;
    return { from: to - hidden.length, to };
  });
}

/** Folds the regions, except one with the cursor in it. */
export function foldRegions(view: EditorView): void {
  const { head } = view.state.selection.main;
  const wanted = regions(view.state).filter(({ from, to }) => !(from < head && head < to));
  view.dispatch({ effects: wanted.map((region) => foldEffect.of(region)) });
}

function unfoldButton(view: EditorView, unfold: (event: Event) => void, lines: number) {
  const button = document.createElement("button");
  button.type = "button";
  button.className = "cm-unfold";
  button.textContent = `Show ${lines} ${lines === 1 ? "line" : "lines"}`;
  button.addEventListener("click", (event) => {
    unfold(event);
    view.focus();
  });
  return button;
}

export const regionFolding = [
  codeFolding({
    preparePlaceholder: ({ doc }, { from, to }) => doc.lineAt(to).number - doc.lineAt(from).number,
    placeholderDOM: unfoldButton,
  }),
  foldService.of(
    (state, _, lineEnd) => regions(state).find(({ from }) => from === lineEnd) ?? null,
  ),
  keymap.of(foldKeymap),
];
