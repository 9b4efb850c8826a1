/** The host's attributes, and the line above the output that says where the output came from. */

import { find } from "./dom";

export type State = "idle" | "loading" | "running" | "done" | "error" | "stopped";

const MARKS = {
  none: "Output",
  stored: "Stored output",
  running: "Running…",
  checked: "Live, and equal to the checked output",
  differs: "Live, but unlike the checked output",
  live: "Live output of edited code",
  outdated: "The code has changed since this output",
  error: "Ended with an error",
  stopped: "Stopped",
};
export type Mark = keyof typeof MARKS;

export function progressText(loaded: number, total: number): string {
  const megabytes = (bytes: number) => (bytes / 1e6).toFixed(1);
  if (loaded >= total) return "Starting Python…";
  return `Loading Python: ${megabytes(loaded)} of ${megabytes(total)} MB`;
}

export class Status {
  readonly #host: HTMLElement;
  readonly #root: ParentNode;
  #mark: Mark = "none";
  #outdated = false;

  constructor(host: HTMLElement, root: ParentNode) {
    this.#host = host;
    this.#root = root;
  }

  get state(): State {
    return this.#host.dataset.state as State;
  }

  set state(state: State) {
    this.#host.dataset.state = state;
  }

  get output(): string | undefined {
    return this.#host.dataset.output;
  }

  set output(origin: "none" | "stored" | "live") {
    this.#host.dataset.output = origin;
  }

  set mark(mark: Mark) {
    this.#mark = mark;
    this.#showMark();
  }

  /** Whether the editor now holds other code than the output came from. */
  set outdated(outdated: boolean) {
    this.#outdated = outdated;
    this.#showMark();
  }

  showProgress(loaded: number, total: number): void {
    find<HTMLProgressElement>(this.#root, "progress").value = loaded / total;
    find(this.#root, ".download").textContent = progressText(loaded, total);
  }

  #showMark(): void {
    const settled = !["none", "running"].includes(this.#mark);
    const mark = this.#outdated && settled ? "outdated" : this.#mark;
    const element = find(this.#root, ".mark");
    if (element.dataset.mark === mark) return;
    element.dataset.mark = mark;
    element.textContent = MARKS[mark];
  }
}
