/** One edition at work: its files, installed on a host, and its workers. */

import type { Downloads, PackedFile } from "./download";
import type { Attempt, Edition, Host } from "./messages";
import { Pool, type PythonWorker } from "./pool";
import type { Listener } from "./protocol";

export class Engine {
  readonly pool: Pool;
  readonly files: PackedFile[];
  private installed?: Promise<unknown>;

  constructor(
    private readonly edition: Edition<PackedFile>,
    private readonly downloads: Downloads,
    private readonly host: Host,
  ) {
    this.pool = new Pool(host);
    this.files = Object.values(edition);
  }

  download(): Promise<unknown> {
    return Promise.all(this.files.map((file) => this.downloads.of(file).done));
  }

  /** A started worker. After a failure, the next call begins afresh. */
  async worker(): Promise<PythonWorker> {
    this.installed ??= this.install();
    const installed = this.installed;
    try {
      return (await Promise.all([this.pool.worker(), installed]))[0];
    } catch (error) {
      if (installed === this.installed) this.close();
      throw error;
    }
  }

  async run(worker: PythonWorker, attempt: Attempt, listener: Listener, stop: AbortSignal) {
    const retire = () => this.pool.retire(worker);
    stop.addEventListener("abort", retire);
    listener.started();
    const reply = await worker.run(attempt, (chunk) =>
      "text" in chunk
        ? listener.output(chunk.text, chunk.stream)
        : listener.picture?.(chunk.picture),
    );
    stop.throwIfAborted();
    stop.removeEventListener("abort", retire);
    if (reply.type === "failed" || reply.spent) retire();
    if (reply.type === "finished") this.pool.startSpare();
    return reply;
  }

  close(): void {
    this.pool.close();
    this.installed = undefined;
    for (const file of this.files) this.downloads.forget(file);
  }

  private install(): Promise<unknown> {
    const { wasm, script, stdlib } = this.edition;
    const of = (file: PackedFile) => this.downloads.of(file);
    const arriving = { wasm: of(wasm), script: of(script), stdlib: stdlib && of(stdlib) };
    return Promise.all([this.download(), this.host.install(arriving)]);
  }
}
