/** What Run would run now, and whether the build has checked just that. */

import type { Job } from "../runtime/protocol";
import { checkedOutput } from "./parameters";
import { type BoxSpec, isSnippet } from "./spec";

export interface Program {
  job: Job;
  /** The stored output, if the code is a variant and what runs first is as the author left it. */
  checked: string | undefined;
  /** The code is a variant, but something that runs first has changed. */
  isDownstream: boolean;
}

/** The code of the boxes that run first. */
export interface Earlier {
  original: string[];
  current: string[];
}

export function programOf(source: string, spec: BoxSpec, { original, current }: Earlier): Program {
  const stored = checkedOutput(source, spec);
  const isUntouched = isSamePrelude(original, current);
  const bytecode = (source === spec.source && spec.bytecode) || undefined;
  return {
    job: { source, bytecode, prelude: current, echo: isSnippet(spec) || stored === undefined },
    checked: isUntouched ? stored : undefined,
    isDownstream: stored !== undefined && !isUntouched,
  };
}

export function isSamePrelude(one: string[], other: string[] = []): boolean {
  return one.every((code, index) => code.trimEnd() === other[index]?.trimEnd());
}
