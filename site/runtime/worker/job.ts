/** One job on a clean interpreter, from its code to its outcome. */

import type { Stream } from "../messages";
import type { Failure, Job, Outcome } from "../protocol";
import { callHarness, type Exports } from "./machine";
import { OUTPUT_LIMIT, Output, OutputCut } from "./output";
import { Exit } from "./system";

const TOO_DEEP =
  "RecursionError: the calls went too deep. Look for a function that calls itself without end.";

export class JobRun {
  private output?: Output;

  constructor(
    private readonly python: Exports,
    private readonly show: (text: string, stream: Stream) => void,
  ) {}

  write(bytes: Uint8Array, stream: Stream): void {
    this.output?.write(bytes, stream);
  }

  /** Throws if the interpreter was left in the middle of a call. */
  run(job: Job): Outcome {
    let failure: Failure | undefined;
    for (const code of job.prelude ?? []) failure ??= this.step("run_prelude", code);
    failure ??= this.step("run_source", job.source, new Output(this.show));
    if (failure) return { state: "error", failure };
    if (job.probe === undefined) return { state: "done" };
    const heard: string[] = [];
    const verdict = this.step("run_probe", job.probe, new Output((text) => heard.push(text)));
    const probe = { output: heard.join(""), failure: verdict?.message, line: verdict?.line };
    return { state: "done", probe };
  }

  private step(name: string, code: string, output?: Output): Failure | undefined {
    this.output = output;
    const answer = callHarness(this.python, name, code);
    output?.end();
    if (!answer) return undefined;
    const [line, ...message] = answer.split("\n");
    return { message: message.join("\n"), line: Number(line) || undefined };
  }
}

/** The outcome of a job that ended from outside Python, or nothing if the cause is unknown. */
export function abruptOutcome(thrown: unknown): Outcome | undefined {
  if (thrown instanceof OutputCut) return { state: "stopped", cutAt: OUTPUT_LIMIT };
  if (thrown instanceof Exit) {
    return thrown.status
      ? failed(`The code exited with status ${thrown.status}.`)
      : { state: "done" };
  }
  // Recursion through C overflows the browser's stack before Python's own guard notices.
  const overflow = thrown instanceof Error && /call stack|recursion/i.test(thrown.message);
  return overflow ? failed(TOO_DEEP) : undefined;
}

export function failed(message: string): Outcome {
  return { state: "error", failure: { message } };
}
