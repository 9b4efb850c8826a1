/** A worker's life: start an edition, then run each attempt and rewind. */

import type { Attempt, Ending, Order, Reply, Start } from "../messages";
import { Ended, endingOf, finished } from "./ending";
import { JobRun } from "./job";
import { askForTicks, type Hooks, type Machine, UNHEARD } from "./machine";
import { Outbox } from "./outbox";
import { Preludes } from "./preludes";

/** In a browser, a port that leads past the frame to the page. */
let line: Pick<MessagePort, "onmessage" | "postMessage"> = globalThis as never;
const reply = (message: Reply) => line.postMessage(message);

/** `onTrap` is for an edition that is all heap, which a rewind mends whatever has happened. */
export function serve(
  start: (order: Start, hooks: Hooks) => Promise<Machine>,
  onTrap?: Ending,
): void {
  const hooks = { ...UNHEARD };

  function run(attempt: Attempt, machine: Machine, preludes: Preludes): Reply {
    const { exports: python } = machine;
    const outbox = new Outbox((chunks) => reply({ type: "output", chunks }));
    const jobRun = new JobRun(python, attempt, outbox);
    let size = 0;
    // Memory never shrinks, so a worker whose heap grew is replaced to give it back.
    const isSpent = () => machine.touched() || python.memory.buffer.byteLength > size;
    try {
      machine.prepare(attempt);
      size = python.memory.buffer.byteLength;
      Object.assign(hooks, jobRun.hooks());
      askForTicks(python);
      return { ...finished(jobRun.run(preludes, isSpent)), spent: isSpent() };
    } catch (thrown) {
      const ending = endingOf(thrown) ?? onTrap;
      if (!ending) return { type: "failed", cause: describe(thrown) };
      const isMendable = onTrap || thrown instanceof Ended;
      return { ...ending, spent: !isMendable || isSpent() };
    } finally {
      Object.assign(hooks, UNHEARD);
      outbox.flush();
    }
  }

  globalThis.onmessage = async ({ data: order, ports }: MessageEvent<Start>) => {
    line = ports[0] ?? line;
    try {
      const machine = await start(order, hooks);
      const preludes = new Preludes(machine);
      let everyday: ArrayBuffer | undefined;
      line.onmessage = ({ data }: MessageEvent<Order>) => {
        if (data.type === "prepare") return machine.prepare(data.attempt);
        everyday ??= data.attempt.everyday;
        reply(run({ ...data.attempt, everyday }, machine, preludes));
        machine.rewind();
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
