/** A worker's life: start an edition, then run each job and rewind. */

import type { Order, Reply } from "../messages";
import type { Job } from "../protocol";
import { abruptOutcome, JobRun } from "./job";
import { askForTicks, type Hooks, type Machine, remember } from "./machine";
import { Outbox } from "./outbox";

type Start = (order: Order & { type: "start" }, hooks: Hooks) => Promise<Machine>;

const reply: (reply: Reply) => void = (message) => postMessage(message);

/** `onCrash` gives the reply for a job that the edition could not carry on with. */
export function serve(start: Start, onCrash: (cause: string) => Reply): void {
  const hooks: Hooks = { write() {}, tick() {} };

  function run(job: Job, { exports: python, touched }: Machine): Reply {
    const size = python.memory.buffer.byteLength;
    const outbox = new Outbox(
      (chunks) => reply({ type: "output", chunks }),
      (wanted) => askForTicks(python, wanted),
    );
    const jobRun = new JobRun(python, (text, stream) => outbox.add(text, stream));
    hooks.write = (bytes, stream) => jobRun.write(bytes, stream);
    hooks.tick = () => outbox.tick();
    try {
      const outcome = jobRun.run(job);
      // Memory never shrinks, so a worker whose heap grew is replaced to give it back.
      const spent = touched() || python.memory.buffer.byteLength > size;
      return { type: "finished", outcome, spent };
    } catch (thrown) {
      const outcome = abruptOutcome(thrown);
      return outcome ? { type: "finished", outcome, spent: true } : onCrash(describe(thrown));
    } finally {
      outbox.flush();
    }
  }

  globalThis.onmessage = async ({ data: order }: MessageEvent<Order & { type: "start" }>) => {
    try {
      const machine = await start(order, hooks);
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
