/** The workers: one that runs jobs, and a spare, so that nobody waits for a start after Stop. */

import type { PackedFile } from "./download";
import type { Attempt, Chunk, Host, Reply, WorkerHandle } from "./messages";

/** The spare starts this late so as not to compete with a job that somebody is waiting for. */
const [SPARE_AFTER_START_MS, SPARE_AFTER_JOB_MS] = [2000, 100];

type LastReply = Exclude<Reply, { type: "ready" | "output" }>;

export class PythonWorker {
  readonly ready: Promise<void>;
  /** The names of the files that it has been sent, by what they hold. */
  private readonly sent = new Map<string, string>();
  private readonly handle: WorkerHandle;
  private onReply?: (reply: Reply) => void;

  constructor(host: Host) {
    this.ready = new Promise((resolve, reject) => {
      this.onReply = (reply) => {
        if (reply.type === "failed") reject(new Error(`Python could not start: ${reply.cause}.`));
        else resolve();
      };
    });
    this.ready.catch(() => {}); // a spare's failure is reported when it is needed
    this.handle = host.spawn((reply) => this.onReply?.(reply));
  }

  /** Whether it has no other file for that. Two versions of a package cannot be linked together. */
  fits(what: string, file: PackedFile): boolean {
    return (this.sent.get(what) ?? file.name) === file.name;
  }

  /** The file's content, the first time that there is any. */
  unsent(what: string, file: PackedFile, content?: ArrayBuffer): ArrayBuffer | undefined {
    if (!content || this.sent.has(what)) return undefined;
    this.sent.set(what, file.name);
    return content;
  }

  prepare(attempt: Attempt): void {
    this.handle.send({ type: "prepare", attempt });
  }

  /** Never settles if the worker is killed first. */
  run(attempt: Attempt, show: (chunk: Chunk) => void): Promise<LastReply> {
    return new Promise((resolve) => {
      this.onReply = (reply) => {
        if (reply.type === "output") reply.chunks.forEach(show);
        else if (reply.type !== "ready") resolve(reply);
      };
      this.handle.send({ type: "run", attempt });
    });
  }

  kill(): void {
    this.handle.kill();
  }
}

export class Pool {
  current?: PythonWorker;
  private spare?: PythonWorker;
  private timer?: ReturnType<typeof setTimeout>;

  constructor(private readonly host: Host) {}

  /** The current worker, once it has started. */
  async worker(): Promise<PythonWorker> {
    this.current ??= new PythonWorker(this.host);
    const worker = this.current;
    await worker.ready;
    if (!this.timer) this.startSpare(SPARE_AFTER_START_MS);
    return worker;
  }

  startSpare(delay = SPARE_AFTER_JOB_MS): void {
    if (!this.host.wantsSpare) return;
    clearTimeout(this.timer);
    this.timer = setTimeout(() => {
      this.spare ??= new PythonWorker(this.host);
    }, delay);
  }

  /** Kill the worker. The spare takes its place. */
  retire(worker: PythonWorker | undefined = this.current): void {
    if (worker !== this.current) return;
    worker?.kill();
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
