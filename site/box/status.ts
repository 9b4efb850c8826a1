/** The host's attributes, and the line above the output that says where the output came from. */

import { find } from "./dom";
import type { BoxSpec, Proof } from "./spec";

export type State = "idle" | "loading" | "running" | "done" | "error" | "stopped";

const MARKS = {
  none: "Output",
  stored: "Stored output",
  running: "Running…",
  asking: "Waiting for your input",
  checked: "Live, and equal to the checked output",
  differs: "Live, but unlike the checked output",
  live: "Live output of edited code",
  downstream: "Live output, after changed code above",
  outdated: "The code has changed since this output",
  superseded: "Code above has changed since this output",
  error: "Ended with an error",
  intended: "Ended with an error, as it is meant to",
  stopped: "Stopped",
};
export type Mark = keyof typeof MARKS;

/** A snippet has no rebuild, so its marks say which lesser check it has passed. */
const OWN_MARKS: Record<Proof | "unchecked", Partial<typeof MARKS>> = {
  rebuild: {},
  output: {
    stored: "Stored output, as the author expected",
    checked: "Live, and as the author expected",
    differs: "Live, but not as the author expected",
  },
  none: {
    stored: "Stored output, the same in two Pythons",
    checked: "Live, and the same as in two Pythons",
    differs: "Live, but unlike the stored output",
  },
  unchecked: { none: "Unchecked code", live: "Live output of unchecked code" },
};

export function progressText(loaded: number, total: number): string {
  const megabytes = (bytes: number) => (bytes / 1e6).toFixed(1);
  if (loaded >= total) return "Starting Python…";
  return `Loading Python: ${megabytes(loaded)} of ${megabytes(total)} MB`;
}

export class Status {
  readonly #host: HTMLElement;
  readonly #root: ParentNode;
  readonly #wording: typeof MARKS;
  #mark: Mark = "none";
  #overruling: Mark | undefined;

  constructor(root: ShadowRoot, { proof, raises }: BoxSpec) {
    this.#host = root.host as HTMLElement;
    this.#root = root;
    this.#wording = { ...MARKS, ...OWN_MARKS[proof ?? "unchecked"] };
    if (raises) this.#wording.stored = "Stored output, up to an intended error";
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

  /** Shown in place of a finished run's mark, while the code is not what the output came from. */
  set overruling(mark: "outdated" | "superseded" | undefined) {
    this.#overruling = mark;
    this.#showMark();
  }

  showProgress(loaded: number, total: number): void {
    find<HTMLProgressElement>(this.#root, "progress").value = loaded / total;
    find(this.#root, ".download").textContent = progressText(loaded, total);
  }

  #showMark(): void {
    const settled = !["none", "running", "asking"].includes(this.#mark);
    const mark = (settled && this.#overruling) || this.#mark;
    const element = find(this.#root, ".mark");
    if (element.dataset.mark === mark) return;
    element.dataset.mark = mark;
    element.textContent = this.#wording[mark];
  }
}
