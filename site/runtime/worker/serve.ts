/** A worker's life: start an edition, then run each job and rewind. */

import type { Order, Reply } from "../messages";
import type { Job } from "../protocol";
import { abruptOutcome, JobRun } from "./job";
import { type Machine, remember, type Write } from "./machine";

type Start = (order: Order & { type: "start" }, write: Write) => Promise<Machine>;

const reply: (reply: Reply) => void = (message) => postMessage(message);

/** `onCrash` gives the reply for a job that the edition could not carry on with. */
export function serve(start: Start, onCrash: (cause: string) => Reply): void {
  let current: JobRun | undefined;

  function run(job: Job, { exports, touched }: Machine): Reply {
    const size = exports.memory.buffer.byteLength;
    current = new JobRun(exports, (text, stream) => reply({ type: "output", text, stream }));
    try {
      const outcome = current.run(job);
      // Memory never shrinks, so a worker whose heap grew is replaced to give it back.
      const spent = touched() || exports.memory.buffer.byteLength > size;
      return { type: "finished", outcome, spent };
    } catch (thrown) {
      const outcome = abruptOutcome(thrown);
      return outcome ? { type: "finished", outcome, spent: true } : onCrash(describe(thrown));
    }
  }

  globalThis.onmessage = async ({ data: order }: MessageEvent<Order>) => {
    if (order.type !== "start") return;
    try {
      const machine = await start(order, (bytes, stream) => current?.write(bytes, stream));
      const rewind = remember(machine.exports);
      globalThis.onmessage = ({ data }: MessageEvent<Order & { type: "run" }>) => {
        reply(run(data.job, machine));
        rewind();
      };
      reply({ type: "ready" });
    } catch (thrown) {
      reply({ type: "failed", cause: describe(thrown) });
    }
  };
}

function describe(thrown: unknown): string {
  return thrown instanceof Error ? thrown.message : String(thrown);
}
