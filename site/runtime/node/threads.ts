/** Workers as Node threads, which run the very scripts that the site ships. */

import { Worker } from "node:worker_threads";
import type { Edition, Host, Order, Reply, WorkerHandle } from "../messages";

const AS_WEB_WORKER = `{
  const { parentPort } = require("node:worker_threads");
  globalThis.onmessage = null;
  globalThis.postMessage = (message) => parentPort.postMessage(message);
  parentPort.on("message", (data) => onmessage({ data }));
}`;
/** No more than a browser gives a worker, so that what recurses too deep there fails here too. */
const STACK_MB = 0.7;

export class Threads implements Host {
  private script = "";
  private start?: Order;

  async install({ script, wasm, stdlib }: Edition): Promise<void> {
    this.start = { type: "start", module: await WebAssembly.compile(wasm), stdlib };
    this.script = AS_WEB_WORKER + new TextDecoder().decode(script);
  }

  spawn(onReply: (reply: Reply) => void): WorkerHandle {
    const resourceLimits = { stackSizeMb: STACK_MB };
    const thread = new Worker(this.script, { eval: true, resourceLimits });
    const onError = (error: Error) => onReply({ type: "failed", cause: error.message });
    thread.on("message", onReply).on("error", onError).postMessage(this.start);
    return {
      run: (job) => thread.postMessage({ type: "run", job } satisfies Order),
      kill: () => thread.off("message", onReply).terminate(),
    };
  }
}
