/**
 * Runs jobs on the light edition. When one needs more, it begins again on the full edition, which
 * then stays. Output is a job's only effect, so beginning again is safe.
 */

import { download, type PackedFile } from "./download";
import type { Edition, EditionName, Host } from "./messages";
import { Pool } from "./pool";
import type { FileSource, Job, Listener, Outcome, Python, Run } from "./protocol";

export type Manifest = Record<EditionName, Edition<PackedFile>>;

export class Runner implements Python {
  private edition: EditionName = "light";
  private readonly pool: Pool;
  private readonly downloads = new Map<EditionName, Promise<Edition>>();
  private installed?: Promise<void>;
  private latest?: { run: Run; listener: Listener };

  constructor(
    private readonly manifest: Manifest,
    private readonly files: FileSource,
    private readonly host: Host,
  ) {
    this.pool = new Pool(host);
  }

  async warm(): Promise<void> {
    await this.worker();
  }

  async loadRest(): Promise<void> {
    await this.download("full");
  }

  run(job: Job, listener: Listener): Run {
    this.latest?.run.stop();
    const stopping = new AbortController();
    const outcome = new Promise<Outcome>((resolve, reject) => {
      stopping.signal.addEventListener("abort", () => resolve({ state: "stopped" }));
      this.complete(job, listener, stopping.signal).then(resolve, reject);
    }).finally(() => {
      if (this.latest?.run === run) this.latest = undefined;
    });
    const run = { outcome, stop: () => stopping.abort() };
    this.latest = { run, listener };
    return run;
  }

  private async complete(job: Job, listener: Listener, stop: AbortSignal): Promise<Outcome> {
    for (;;) {
      const worker = await this.worker();
      stop.throwIfAborted();
      listener.started();
      const outcome = await new Promise<Outcome | undefined>((resolve) => {
        const retire = () => this.pool.retire(worker);
        stop.addEventListener("abort", retire);
        worker.onReply = (reply) => {
          if (reply.type === "output") {
            for (const { text, stream } of reply.chunks) listener.output(text, stream);
            return;
          }
          stop.removeEventListener("abort", retire);
          if (reply.type === "finished") {
            if (reply.spent) retire();
            resolve(reply.outcome);
          } else if (reply.type === "failed") {
            retire();
            resolve({ state: "error", failure: { message: `Python crashed: ${reply.cause}` } });
          } else {
            this.switchToFull();
            resolve(undefined);
          }
        };
        worker.handle.run(job);
      });
      if (outcome) return outcome;
    }
  }

  private switchToFull(): void {
    this.pool.close();
    this.edition = "full";
    this.installed = undefined;
  }

  private async worker() {
    this.host.open?.();
    this.installed ??= this.download(this.edition)
      .then((edition) => this.host.install(edition))
      .catch((error) => {
        this.installed = undefined;
        throw error;
      });
    await this.installed;
    return this.pool.worker();
  }

  private download(name: EditionName): Promise<Edition> {
    const started =
      this.downloads.get(name) ??
      download(this.manifest[name], this.files, (loaded, total) => {
        if (name === this.edition) this.latest?.listener.progress(loaded, total);
      }).catch((error) => {
        this.downloads.delete(name);
        throw error;
      });
    this.downloads.set(name, started);
    return started;
  }
}
