/** One box's runs: the stored output at once, then the live one or the failure. */

import type { Listener, Outcome, Run } from "../runtime/protocol";
import type { CodeField } from "./code-field";
import { find } from "./dom";
import { Log } from "./log";
import { NoticeSlot } from "./notices";
import { checkedOutput, offerOnLine } from "./parameters";
import type { Session } from "./session";
import type { BoxSpec } from "./spec";
import { Status } from "./status";

interface Attempt {
  source: string;
  /** The stored output, when the source is an unedited variant. */
  checked: string | undefined;
  printed: string;
  usedStderr: boolean;
  run?: Run;
}

export class Runs {
  readonly #spec: BoxSpec;
  readonly #code: CodeField;
  readonly #session: Session;
  readonly #log: Log;
  readonly #status: Status;
  readonly #notice: NoticeSlot;
  #latest: Attempt | undefined;

  constructor(root: ShadowRoot, spec: BoxSpec, code: CodeField, session: Session) {
    this.#spec = spec;
    this.#code = code;
    this.#session = session;
    this.#log = new Log(find(root, '[role="log"]'));
    this.#status = new Status(root.host as HTMLElement, root);
    this.#notice = new NoticeSlot(root, ".run-notice");
    code.onChange(() => {
      this.#status.outdated = code.text !== this.#latest?.source;
    });
  }

  async start(): Promise<void> {
    const attempt = this.#begin();
    attempt.run = this.#session.run({ source: attempt.source }, this.#listener(attempt));
    try {
      const outcome = await attempt.run.outcome;
      if (attempt === this.#latest) this.#finish(attempt, outcome);
    } catch (error) {
      if (attempt === this.#latest) this.#cannotStart(error as Error);
    }
  }

  stop(): void {
    this.#latest?.run?.stop();
  }

  clear(): void {
    this.stop();
    this.#latest = undefined;
    this.#log.forget();
    this.#notice.clear();
    this.#status.state = "idle";
    this.#status.output = "none";
    this.#status.mark = "none";
  }

  /** Python failed to load with nobody waiting for it. The stored output is still of use. */
  showLoadFailure(error: Error): void {
    if (this.#status.state !== "idle") return;
    this.#begin();
    this.#cannotStart(error);
  }

  #begin(): Attempt {
    const source = this.#code.text;
    const checked = checkedOutput(source, this.#code.original, this.#spec);
    this.#latest = { source, checked, printed: "", usedStderr: false };
    this.#notice.clear();
    this.#code.markLine(undefined);
    if (checked === undefined) this.#log.clear();
    else this.#log.showComplete(checked);
    this.#status.state = this.#session.isUp ? "running" : "loading";
    this.#status.output = checked === undefined ? "none" : "stored";
    this.#status.mark = checked === undefined ? "none" : "stored";
    this.#status.outdated = false;
    return this.#latest;
  }

  /** A stored output stays until the run ends. Edited code's output shows as it comes. */
  #listener(attempt: Attempt): Listener {
    const streams = () => attempt === this.#latest && attempt.checked === undefined;
    return {
      progress: (loaded, total) => {
        if (attempt !== this.#latest) return;
        this.#status.state = "loading";
        this.#status.showProgress(loaded, total);
      },
      started: () => {
        attempt.printed = "";
        if (attempt === this.#latest) this.#status.state = "running";
        if (!streams()) return;
        this.#log.clear();
        this.#status.mark = "running";
      },
      output: (text, stream) => {
        attempt.printed += text;
        attempt.usedStderr ||= stream === "stderr";
        if (!streams()) return;
        this.#log.append(text, stream);
        this.#status.output = "live";
      },
    };
  }

  #finish(attempt: Attempt, { state, failure, cutAt }: Outcome): void {
    if (state === "done") this.#showDone(attempt);
    else if (failure) this.#showFailure(attempt, failure.message, failure.line);
    else if (this.#status.output !== "stored") this.#status.mark = "stopped";
    if (cutAt !== undefined) this.#notice.show("cut", {}, cutAt.toLocaleString("en"));
    this.#status.state = state;
  }

  #showDone({ checked, printed, usedStderr }: Attempt): void {
    // An equal output is left in place, so that a screen reader does not read it twice.
    const isShown = checked === undefined ? usedStderr : printed === checked;
    if (!isShown) this.#log.showComplete(printed);
    this.#status.output = "live";
    if (checked === undefined) this.#status.mark = "live";
    else this.#status.mark = printed === checked ? "checked" : "differs";
  }

  #showFailure({ source, checked, printed }: Attempt, message: string, line?: number): void {
    if (checked !== undefined) {
      this.#log.clear();
      this.#log.append(printed, "stdout");
    }
    const offer = line && offerOnLine(source, line, this.#spec.parameters);
    this.#log.showFailure(offer ? `${message.trimEnd()}\n\n${offer}` : message);
    if (source === this.#code.text) this.#code.markLine(line);
    this.#status.output = "live";
    this.#status.mark = "error";
  }

  #cannotStart(error: Error): void {
    this.#notice.show("no-python", { retry: () => this.start() }, error.message);
    this.#status.state = "error";
  }
}
