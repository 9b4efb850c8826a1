/** Workers as Node threads, which run the very scripts that the site ships. */

import { Worker } from "node:worker_threads";
import type { Arriving, Edition, Host, Reply, WorkerHandle } from "../messages";
import { read, type Unpacking, unpack } from "../unpack";

const AS_WEB_WORKER = `{
  const { parentPort } = require("node:worker_threads");
  globalThis.onmessage = null;
  globalThis.postMessage = (message) => parentPort.postMessage(message);
  parentPort.on("message", (data) => onmessage({ data, ports: [] }));
}`;
/** No more than a browser gives a worker, so that what recurses too deep there fails here too. */
const STACK_MB = 0.7;

export class Threads implements Host {
  readonly wantsSpare = false;
  private unpacking!: Unpacking;

  async install(edition: Edition<Arriving>): Promise<void> {
    this.unpacking = unpack(edition, read);
  }

  spawn(onReply: (reply: Reply) => void): WorkerHandle {
    const onError = (error: Error) => onReply({ type: "failed", cause: error.message });
    const { script, start } = this.unpacking;
    const started = script.then((text) => {
      // A thread's own stdout keeps Emscripten's logging out of the outcomes.
      const options = { eval: true, stdout: true, resourceLimits: { stackSizeMb: STACK_MB } };
      return new Worker(AS_WEB_WORKER + text, options).on("message", onReply).on("error", onError);
    });
    Promise.all([started, start]).then(([thread, order]) => thread.postMessage(order), onError);
    return {
      send: (order) => started.then((thread) => thread.postMessage(order)),
      kill: () => started.then((thread) => thread.off("message", onReply).terminate()),
    };
  }
}
