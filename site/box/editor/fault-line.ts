/** Marks the line on which a run failed, until the next edit. */

import { foldedRanges, unfoldEffect } from "@codemirror/language";
import { StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView } from "@codemirror/view";

const setFault = StateEffect.define<DecorationSet>();
const fault = Decoration.line({ class: "cm-fault" });

export const faultLine = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(marks, { docChanged, effects }) {
    const effect = effects.find((effect) => effect.is(setFault));
    return effect?.value ?? (docChanged ? Decoration.none : marks);
  },
  provide: (field) => EditorView.decorations.from(field),
});

export function markFault(view: EditorView, line: number | undefined): void {
  if (!line || line > view.state.doc.lines) {
    if (view.state.field(faultLine).size) view.dispatch({ effects: setFault.of(Decoration.none) });
    return;
  }
  const start = view.state.doc.line(line).from;
  const effects: StateEffect<unknown>[] = [setFault.of(Decoration.set(fault.range(start)))];
  foldedRanges(view.state).between(start, start, (from, to) => {
    effects.push(unfoldEffect.of({ from, to }));
  });
  view.dispatch({ effects });
  reveal(view, start);
}

/** Scrolls the editor alone. CodeMirror's own way would also scroll the page off the error. */
function reveal(view: EditorView, position: number): void {
  const { top, height } = view.lineBlockAt(position);
  const { scrollTop, clientHeight } = view.scrollDOM;
  const isInSight = scrollTop <= top && top + 2 * height <= scrollTop + clientHeight;
  if (!isInSight) view.scrollDOM.scrollTo(0, top - clientHeight / 2);
}
