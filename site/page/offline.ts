/**
 * The page's side of the service worker that keeps the site for use offline. Plain http, sandboxed
 * frames and blocked storage allow no such worker, and the site works online without it.
 */

import { documentParsed, find } from "../box/dom";

/** "tell" asks how much is stored. The others first store what the lessons need, or all there is. */
export type Question = "tell" | "complete" | "everything";
type Stored = "none" | "part" | "whole";
export interface Answer {
  stored: Stored;
  /** Of the Python that is not stored, and that the lessons do not rest on. */
  restBytes: number;
}

const SAYINGS: Record<Stored, string> = {
  none: "This browser holds no offline copy of the course.",
  part: "The lessons are stored for use offline, but part of their Python is not yet.",
  whole: "The lessons are stored in this browser, and work offline.",
};

export class OfflineCopy {
  readonly #site: URL;
  readonly #script: string;
  readonly #workers = serviceWorkers();
  #question: Question = "tell";

  constructor(site: URL) {
    this.#site = site;
    this.#script = `${site}proofbox-offline.js`;
    this.#workers?.addEventListener("controllerchange", () => this.#ask());
    this.#workers?.addEventListener("message", ({ source, data }) => {
      if ((source as ServiceWorker).scriptURL === this.#script) this.#say(data);
    });
    if (!this.isInUse) this.#say({ stored: "none", restBytes: 0 });
    this.#ask();
  }

  get isInUse(): boolean {
    return this.#workers?.controller?.scriptURL === this.#script;
  }

  /** Stores the pages and the light edition, so that a short visit leaves a copy that runs. */
  async begin(): Promise<void> {
    const existing = await this.#registration();
    const worker = existing?.active ?? existing?.waiting ?? existing?.installing;
    // A scope has one worker, and registering would evict another app's.
    if (existing?.scope === this.#site.href && worker && worker.scriptURL !== this.#script) return;
    await this.#workers?.register(this.#script).catch(() => {});
  }

  complete(): void {
    this.#question = "complete";
    this.#ask();
  }

  async #ask(): Promise<void> {
    const worker = (await this.#registration())?.active;
    if (worker?.scriptURL === this.#script) worker.postMessage(this.#question);
  }

  async #say({ stored, restBytes }: Answer): Promise<void> {
    await documentParsed;
    const line = find(document, "footer .offline");
    line.dataset.stored = stored;
    line.textContent = SAYINGS[stored];
    if (stored !== "whole" || !restBytes) return;
    const button = document.createElement("button");
    button.textContent = `Store everything (${(restBytes / 1e6).toFixed(1)} MB)`;
    button.onclick = () => {
      button.textContent = "Storing…";
      this.#question = "everything";
      this.#ask();
    };
    line.append(" Code that imports a package or a rare module may need more. ", button);
  }

  async #registration(): Promise<ServiceWorkerRegistration | undefined> {
    return this.#workers?.getRegistration(this.#site).catch(() => undefined);
  }
}

function serviceWorkers(): ServiceWorkerContainer | undefined {
  try {
    return navigator.serviceWorker;
  } catch {
    return undefined;
  }
}
