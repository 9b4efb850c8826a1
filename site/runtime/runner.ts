/**
 * Runs jobs on the light edition. When one needs more (a module, the full edition or a typed line),
 * it begins again with that. Output is a job's only effect, so beginning again is safe.
 */

import { Archives } from "./archives";
import { Downloads, type PackedFile } from "./download";
import { Engine } from "./engine";
import type { Edition, EditionName, Host, Turn } from "./messages";
import { firstParts, type Package, packagesFor, slotOf } from "./packages";
import type { PythonWorker } from "./pool";
import type { FileSource, Job, Listener, Outcome, Python, Run } from "./protocol";

export type Manifest = Record<EditionName, Edition<PackedFile>> & {
  /** The bytecode of the modules that the light edition can import. */
  everyday: PackedFile;
  packages?: Package[];
  /** Set if the page's first code needs the full edition: the packages that it needs, by name. */
  opening?: string[] | null;
};

export interface Watcher extends Listener {
  /** The job was broken off, and will begin again with these. */
  needs?(edition: EditionName, packages: string[]): void;
}

export class Runner implements Python {
  private readonly downloads: Downloads;
  private readonly archives: Archives;
  private readonly full: Engine;
  /** Where every job begins. */
  private first: Engine;
  /** The files whose progress the latest run hears about. */
  private awaited: PackedFile[] = [];
  private latest?: { run: Run; listener: Listener };

  /** A host holds one edition. If both have the same host, the full one takes it for good. */
  constructor(
    private readonly manifest: Manifest,
    files: FileSource,
    private readonly hosts: Record<EditionName, Host>,
  ) {
    this.downloads = new Downloads(files, (file) => this.awaited.includes(file) && this.report());
    this.archives = new Archives(this.downloads);
    this.full = new Engine(manifest.full, this.downloads, hosts.full);
    this.first = manifest.opening
      ? this.full
      : new Engine(manifest.light, this.downloads, hosts.light);
  }

  async warm(): Promise<void> {
    const { opening, packages = [] } = this.manifest;
    const files = firstParts(opening ?? [], packages).map(({ file }) => file);
    // If they fail to arrive, the job that needs them tries again.
    await Promise.all([this.first.worker(), this.fetchAfter(this.first, files).catch(() => {})]);
  }

  async loadRest(): Promise<void> {
    await this.archives.fetch(this.manifest.everyday);
    await this.full.download();
  }

  compileAhead(job: Job): void {
    if (this.latest || this.first === this.full) return;
    this.first.pool.current?.prepare({
      ...job,
      offered: [],
      imports: [],
      packages: [],
      timeOrigin: 0,
    });
  }

  run(job: Job, listener: Watcher, offer = this.manifest.packages ?? []): Run {
    this.latest?.run.stop();
    const stopping = new AbortController();
    const run: Run = {
      outcome: new Promise<Outcome>((resolve, reject) => {
        stopping.signal.addEventListener("abort", () => resolve({ state: "stopped" }));
        this.complete(job, offer, listener, stopping.signal).then(resolve, reject);
      }).finally(() => {
        if (this.latest?.run === run) this.latest = undefined;
      }),
      stop: () => stopping.abort(),
    };
    this.latest = { run, listener };
    return run;
  }

  private async complete(job: Job, offer: Package[], listener: Watcher, stop: AbortSignal) {
    const { everyday } = this.manifest;
    const offered = offer.flatMap(({ modules }) => modules);
    const imports: string[] = [];
    let turns: Turn[] | undefined = listener.ask && [];
    let [engine, needed, files] = [this.first, [] as Package[], [] as PackedFile[]];
    for (;;) {
      stop.throwIfAborted();
      this.follow([...engine.files, ...files], listener);
      const fetched = this.fetchAfter(engine, files);
      const [worker] = await Promise.all([this.worker(engine, needed, stop), fetched]);
      stop.throwIfAborted();
      // The link is free while a package is imported, and its second part may be wanted next.
      for (const { name, file } of offer) {
        if (needed.some((each) => each.name === name)) this.downloads.of(file);
      }
      const { timeOrigin } = performance;
      const parts = this.partsFor(worker, needed);
      const attempt = { ...job, ...parts, offered, imports, turns, timeOrigin };
      const reply = await engine.run(worker, attempt, listener, stop);
      // The next job may well be a mistake, and even a traceback needs these modules.
      if (engine !== this.full) setTimeout(() => this.archives.fetch(everyday).catch(() => {}));
      if (reply.type === "finished") return reply.outcome;
      if (reply.type === "failed") return crashed(reply.cause);
      if (reply.type === "needs-line") {
        turns = reply.turns;
        (turns.at(-1) as Turn).typed = await listener.ask?.();
        continue;
      }
      if (reply.type === "needs-module") imports.push(reply.module);
      if (reply.type !== "needs-everyday") engine = this.full;
      needed = packagesFor(imports, offer);
      files = engine === this.full ? needed.map(({ file }) => file) : [everyday];
      listener.needs?.(
        engine === this.full ? "full" : "light",
        needed.map(({ name }) => name),
      );
    }
  }

  /** On a slow link, Python then starts while these arrive. */
  private async fetchAfter(engine: Engine, files: PackedFile[]): Promise<void> {
    await engine.download();
    await Promise.all(files.map((file) => this.archives.fetch(file)));
  }

  private async worker(engine: Engine, needed: Package[], stop: AbortSignal) {
    if (engine !== this.first && this.hosts.light === this.hosts.full) {
      // The light edition goes only once the full one is here, so a failed download costs nothing.
      await engine.download();
      stop.throwIfAborted();
      this.first.close();
      this.first = engine;
    }
    const worker = await engine.worker();
    if (needed.every((each) => worker.fits(slotOf(each), each.file))) return worker;
    engine.pool.retire(worker);
    return engine.worker();
  }

  private partsFor(worker: PythonWorker, needed: Package[]) {
    const unsent = (what: string, file: PackedFile) =>
      worker.unsent(what, file, this.archives.content(file));
    return {
      everyday: unsent("everyday modules", this.manifest.everyday),
      packages: needed.map((each) => ({
        name: each.name,
        archive: unsent(slotOf(each), each.file),
      })),
    };
  }

  private follow(files: PackedFile[], listener: Listener): void {
    this.awaited = files.filter((file) => this.downloads.loaded(file) < file.size);
    if (this.awaited.length) this.report(listener);
  }

  private report(listener = this.latest?.listener): void {
    const sum = (bytes: (file: PackedFile) => number) =>
      this.awaited.reduce((total, file) => total + bytes(file), 0);
    listener?.progress(
      sum((file) => this.downloads.loaded(file)),
      sum((file) => file.size),
    );
  }
}

function crashed(cause: string): Outcome {
  return { state: "error", failure: { message: `Python crashed: ${cause}.` } };
}
