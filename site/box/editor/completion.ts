/** Completes the code's own names, those of the code that runs first, builtins and attributes. */

import {
  autocompletion,
  type CompletionContext,
  type CompletionSource,
  closeCompletion,
  ifNotIn,
  selectedCompletion,
} from "@codemirror/autocomplete";
import { globalCompletion, localCompletionSource } from "@codemirror/lang-python";
import { type Extension, Prec } from "@codemirror/state";
import { type EditorView, keymap } from "@codemirror/view";

const WORD = /[\p{L}_][\p{L}\d_]*$/u;
const TOP_LEVEL_NAME = /^(?:def |class |import |(?=\S+ = ))([\p{L}\d_]+)/gmu;
const ATTRIBUTE = /[\p{L}_)\]]\.([\p{L}_][\p{L}\d_]*)/gu;
/** After these comes a name that is new, or that only Python knows. */
const NAMING = /(?:^\s*(?:import|from|def|class) [^(=:]*|\b(?:for|as|lambda) [\w, ]*(?<! in \w*))$/;
const KEYWORDS = `and as assert break class continue def del elif else except finally for from
  global if import in is lambda nonlocal not or pass raise return try while with yield`;
const USUAL_METHODS = `add append clear copy count endswith extend find format get index insert
  items join keys lower pop remove replace reverse setdefault sort split splitlines startswith
  strip update upper values`;

export function completion(earlier: () => string[]): Extension {
  const sources = [localCompletionSource, builtins, inherited(earlier), attributes(earlier)];
  const outsideText = (source: CompletionSource) =>
    ifNotIn(["String", "FormatString", "Comment"], (context) =>
      !context.view?.hasFocus || context.matchBefore(NAMING) ? null : source(context),
    );
  return [
    Prec.highest(keymap.of([{ key: "Enter", run: closeIfTypedInFull }])),
    autocompletion({ override: sources.map(outsideText), filterStrict: true, icons: false }),
  ];
}

/** With nothing left to complete, Enter is a new line. */
function closeIfTypedInFull(view: EditorView): boolean {
  const { state } = view;
  const { head } = state.selection.main;
  const typed = WORD.exec(state.sliceDoc(state.doc.lineAt(head).from, head))?.[0];
  if (selectedCompletion(state)?.label === typed) closeCompletion(view);
  return false;
}

/** Without the package's templates for `def` and `for`, whose blanks would take over Tab. */
async function builtins(context: CompletionContext) {
  const found = await globalCompletion(context);
  return found && { ...found, options: found.options.filter(({ apply }) => !apply) };
}

function inherited(earlier: () => string[]): CompletionSource {
  return (context) => {
    const word = context.matchBefore(WORD);
    if (!word || context.matchBefore(/\.[\p{L}\d_]*$/u)) return null;
    return offer(word.from, captured(earlier(), TOP_LEVEL_NAME), KEYWORDS);
  };
}

/** Types are unknown, so these are the attributes that the code uses anywhere, and common ones. */
function attributes(earlier: () => string[]): CompletionSource {
  return (context) => {
    const written = context.matchBefore(/(?:[\p{L}_]\d*|[)\]"'])\.[\p{L}\d_]*$/u);
    if (!written) return null;
    const from = written.from + written.text.indexOf(".") + 1;
    const elsewhere = [
      context.state.sliceDoc(0, written.from),
      context.state.sliceDoc(context.pos),
    ];
    return offer(from, captured([...earlier(), ...elsewhere], ATTRIBUTE), USUAL_METHODS);
  };
}

function captured(texts: string[], pattern: RegExp): string[] {
  return texts.flatMap((text) => [...text.matchAll(pattern)].map((match) => match[1] ?? ""));
}

function offer(from: number, names: string[], always: string) {
  const labels = new Set([...names, ...always.split(/\s+/)]);
  return { from, options: [...labels].map((label) => ({ label })), validFor: /^[\p{L}\d_]*$/u };
}
