/**
 * The light edition at work. Compiling is most of a short job, so it is a step of its own, which
 * may be taken before Run is pressed. Early or late, it leaves the same heap.
 */

import type { Job } from "../protocol";
import { callGuest, type Exports, type Hooks, type Machine, remember, UNHEARD } from "./machine";

const DECISIVE = ["source", "echo", "bytecode"] as const;

function leaveToTheJob(): never {
  throw new Error("only a job may show a warning, or ask for a module");
}

export function lightMachine(exports: Exports, hooks: Hooks): Machine {
  const restore = remember(exports);
  const size = exports.memory.buffer.byteLength;
  let compiled: Job | undefined;

  function rewind(): void {
    restore();
    compiled = undefined;
  }

  function prepare(job: Job): void {
    const buildsOnOthers = job.prelude?.length; // which may change how it compiles
    if (!buildsOnOthers && DECISIVE.every((key) => compiled?.[key] === job[key])) return;
    if (compiled) rewind();
    if (buildsOnOthers) return;
    Object.assign(hooks, { write: leaveToTheJob, request: leaveToTheJob });
    try {
      if (job.bytecode) callGuest(exports, "harness.load_source", `${job.bytecode}\n${job.source}`);
      else callGuest(exports, `harness.compile_${job.echo ? "cell" : "source"}`, job.source);
      compiled = job;
    } catch {
      rewind(); // the job meets the same fault, and reports it
    } finally {
      Object.assign(hooks, UNHEARD);
    }
  }

  return { exports, prepare, rewind, touched: () => exports.memory.buffer.byteLength > size };
}
