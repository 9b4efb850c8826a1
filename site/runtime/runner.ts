/**
 * Runs jobs on the light edition. When one needs more, it begins again on the full edition, which
 * then stays. Output is a job's only effect, so beginning again is safe.
 */

import { type Download, download, type PackedFile } from "./download";
import type { Edition, EditionName, Host } from "./messages";
import { Pool, type PythonWorker } from "./pool";
import type { FileSource, Job, Listener, Outcome, Python, Run } from "./protocol";

export type Manifest = Record<EditionName, Edition<PackedFile>>;

export class Runner implements Python {
  private edition: EditionName = "light";
  /** The edition whose download the latest run hears about. */
  private followed: EditionName = "light";
  private readonly pool: Pool;
  private readonly downloads = new Map<EditionName, Download>();
  private installed?: Promise<unknown>;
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
    await this.download("full").done;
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
    this.follow(this.edition, listener);
    const worker = await this.worker();
    stop.throwIfAborted();
    const retire = () => this.pool.retire(worker);
    stop.addEventListener("abort", retire);
    listener.started();
    const reply = await worker.run(job, ({ text, stream }) => listener.output(text, stream));
    stop.throwIfAborted();
    stop.removeEventListener("abort", retire);
    if (reply.type !== "finished" || reply.spent) retire();
    if (reply.type === "finished") return reply.outcome;
    if (reply.type === "needs-full") {
      await this.switchToFull(listener, stop);
      return this.complete(job, listener, stop);
    }
    return { state: "error", failure: { message: `Python crashed: ${reply.cause}.` } };
  }

  /** The light edition goes only once the full one is here, so a failed download costs nothing. */
  private async switchToFull(listener: Listener, stop: AbortSignal): Promise<void> {
    await this.follow("full", listener).done;
    stop.throwIfAborted();
    this.uninstall();
    this.edition = "full";
  }

  /** A started worker of the current edition. After a failure, the next call begins afresh. */
  private async worker(): Promise<PythonWorker> {
    this.installed ??= this.install();
    const installed = this.installed;
    try {
      return (await Promise.all([this.pool.worker(), installed]))[0];
    } catch (error) {
      if (installed === this.installed) this.uninstall();
      throw error;
    }
  }

  private install(): Promise<unknown> {
    const { edition, done } = this.download(this.edition);
    return Promise.all([done, this.host.install(edition)]);
  }

  private uninstall(): void {
    this.pool.close();
    this.installed = undefined;
    this.downloads.delete(this.edition);
  }

  private follow(name: EditionName, listener: Listener): Download {
    this.followed = name;
    const current = this.download(name);
    if (current.loaded < current.total) listener.progress(current.loaded, current.total);
    return current;
  }

  private download(name: EditionName): Download {
    const known = this.downloads.get(name);
    if (known) return known;
    const begun = download(this.manifest[name], this.files, () => {
      if (name === this.followed) this.latest?.listener.progress(begun.loaded, begun.total);
    });
    begun.done.catch(() => this.downloads.get(name) === begun && this.downloads.delete(name));
    this.downloads.set(name, begun);
    return begun;
  }
}
