/** What Run would run now, and whether the build has checked just that. */

import type { Job } from "../runtime/protocol";
import { checkedOutput } from "./parameters";
import { type BoxSpec, isSnippet } from "./spec";

export interface Program {
  job: Job;
  /** The stored output, if the code is a variant and all that runs first is as the author left it. */
  checked: string | undefined;
  /** The code is a variant, but something that runs first has changed. */
  isDownstream: boolean;
}

/** A box that runs first. */
export interface Earlier {
  original: string;
  current: string;
}

export function programOf(source: string, spec: BoxSpec, earlier: Earlier[]): Program {
  const stored = checkedOutput(source, spec);
  const isUntouched = earlier.every(
    ({ original, current }) => current.trimEnd() === original.trimEnd(),
  );
  const prelude = earlier.map(({ current }) => current);
  return {
    job: { source, prelude, echo: isSnippet(spec) || stored === undefined },
    checked: isUntouched ? stored : undefined,
    isDownstream: stored !== undefined && !isUntouched,
  };
}
