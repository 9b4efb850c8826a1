/** The ways in which an attempt ends from outside Python. */

import type { Ending } from "../messages";
import type { Outcome } from "../protocol";

const TOO_DEEP =
  "RecursionError: the calls went too deep. Look for a function that calls itself without end.";

/** Thrown through the interpreter, where Python cannot catch it. */
export class Ended {
  constructor(readonly ending: Ending) {}
}

export function finished(outcome: Outcome): Ending {
  return { type: "finished", outcome };
}

export function failed(message: string): Ending {
  return finished({ state: "error", failure: { message } });
}

/** Nothing if the cause is unknown. */
export function endingOf(thrown: unknown): Ending | undefined {
  if (thrown instanceof Ended) return thrown.ending;
  // Recursion through C overflows the browser's stack before Python's own guard notices.
  const overflow = thrown instanceof Error && /call stack|recursion/i.test(thrown.message);
  return overflow ? failed(TOO_DEEP) : undefined;
}
