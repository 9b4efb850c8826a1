/** The workers: one that runs jobs, and a spare, so that nobody waits for a start after Stop. */

import type { Host, Reply, WorkerHandle } from "./messages";

/** The spare starts this late so as not to compete with the worker that somebody is waiting for. */
const SPARE_DELAY_MS = 150;

export class PythonWorker {
  readonly ready: Promise<void>;
  readonly handle: WorkerHandle;
  onReply?: (reply: Reply) => void;

  constructor(host: Host) {
    let settle: (reply: Reply) => void;
    this.ready = new Promise((resolve, reject) => {
      settle = (reply) =>
        reply.type === "failed"
          ? reject(new Error(`Python could not start: ${reply.cause}.`))
          : resolve(undefined);
    });
    this.ready.catch(() => {}); // a spare's failure is reported when it is needed
    this.handle = host.spawn((reply) => {
      settle(reply);
      this.onReply?.(reply);
    });
  }
}

export class Pool {
  private current?: PythonWorker;
  private spare?: PythonWorker;
  private timer?: ReturnType<typeof setTimeout>;

  constructor(private readonly host: Host) {}

  /** The current worker, once it has started. */
  async worker(): Promise<PythonWorker> {
    this.current ??= new PythonWorker(this.host);
    const worker = this.current;
    try {
      await worker.ready;
    } catch (error) {
      this.retire(worker);
      throw error;
    }
    this.timer ??= setTimeout(() => {
      this.spare ??= new PythonWorker(this.host);
    }, SPARE_DELAY_MS);
    return worker;
  }

  /** Kill the worker. The spare takes its place. */
  retire(worker: PythonWorker | undefined = this.current): void {
    if (worker !== this.current) return;
    worker?.handle.kill();
    this.current = this.spare;
    this.spare = undefined;
    clearTimeout(this.timer);
    this.timer = undefined;
  }

  close(): void {
    this.retire();
    this.retire();
  }
}
