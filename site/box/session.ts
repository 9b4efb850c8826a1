/** The page's one Python, and what has to wait until it has given its first output. */

import type { Job, Listener, Outcome, Python, Run } from "../runtime/protocol";
import { createPython, type Manifest } from "../runtime/python";
import type * as EditorModule from "./editor/editor";

/** How long a first run that does not end may hold back the editor. */
const PATIENCE_MS = 3000;
/** How long a job may run that the learner knows nothing of. */
const UNSEEN_MS = 10_000;

export interface Assets {
  runtime: Manifest;
  /** The hashed name of the editor's script. */
  editor: string;
}

export class Session {
  /** Python is up and no learner is waiting for it, so the link is free for everything else. */
  readonly settled: Promise<void>;
  isUp = false;
  readonly #python: Python;
  readonly #editorUrl: () => Promise<string>;
  #settle = () => {};
  #pending: Promise<unknown> = Promise.resolve();

  constructor(assets: Assets, locate: (name: string) => string | Promise<string>) {
    const asked = new Set<string>();
    this.#python = createPython(assets.runtime, async (name, signal) => {
      // A second request is a retry, and the browser may have cached the bad answer.
      const cache = asked.has(name) ? "reload" : "default";
      asked.add(name);
      return fetch(await locate(name), { cache, signal });
    });
    this.#editorUrl = async () => locate(assets.editor);
    this.settled = new Promise((resolve) => {
      this.#settle = resolve;
    });
  }

  async warm(): Promise<void> {
    if (this.isUp) return;
    await this.#python.warm();
    this.isUp = true;
    const patience = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
    Promise.race([this.#pending, patience]).then(this.#settle);
  }

  compileAhead(job: Job): void {
    if (this.isUp) this.#python.compileAhead(job);
  }

  run(job: Job, listener: Listener): Run {
    const run = this.#python.run(job, listener);
    // The run's own outcome reports a failure to load.
    this.#pending = Promise.allSettled([run.outcome, this.warm()]);
    return run;
  }

  /** Runs a job whenever the learner's own leave Python free, until it ends or has had its time. */
  async runUnseen(job: Job): Promise<Outcome> {
    await this.warm();
    await this.settled;
    for (let awaited: unknown; awaited !== this.#pending; await awaited) awaited = this.#pending;
    const run = this.run(job, { progress() {}, started() {}, output() {} });
    const limit = AbortSignal.timeout(UNSEEN_MS);
    limit.addEventListener("abort", () => run.stop());
    const outcome = await run.outcome;
    const wasDisplaced = outcome.state === "stopped" && !outcome.cutAt && !limit.aborted;
    return wasDisplaced ? this.runUnseen(job) : outcome;
  }

  /** Fetches all that a learner may need later. What fails is fetched again when it is needed. */
  async loadRest(): Promise<void> {
    await this.loadEditor().catch(() => {});
    await this.#python.loadRest().catch(() => {});
  }

  async loadEditor(): Promise<typeof EditorModule> {
    return import(await this.#editorUrl());
  }
}
