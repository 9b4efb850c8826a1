/** What one run shows: the stored output at once, then the live one or the failure. */

import type { Failure, Listener, Outcome } from "../runtime/protocol";
import type { Log } from "./log";
import { offerOnLine } from "./parameters";
import type { Program } from "./program";
import type { BoxSpec } from "./spec";
import type { Status } from "./status";

export interface Display {
  spec: BoxSpec;
  log: Log;
  status: Status;
  /** A whole output is in the log. */
  completed(): void;
  /** Whether a field for input() may take the focus. */
  mayFocus(): boolean;
}

/** A run that was stopped hears no more from Python, so it never writes over the next one. */
export class RunView implements Listener {
  readonly program: Program;
  readonly #display: Display;
  #printed = "";
  /** The stored output, for as long as it shows: until the live one cannot turn out the same. */
  #stored: string | undefined;

  constructor(program: Program, display: Display, previous?: RunView) {
    const { log, status } = display;
    this.program = program;
    this.#display = display;
    this.#stored = program.checked;
    status.overruling = undefined;
    status.output = status.mark = this.#stored === undefined ? "none" : "stored";
    if (this.#stored === undefined) {
      log.clear();
    } else {
      // The same output is left in place, so that a screen reader does not read it twice.
      if (!previous || previous.#stored !== this.#stored) log.replace(this.#stored);
      display.completed();
    }
  }

  progress(loaded: number, total: number): void {
    this.#display.status.state = "loading";
    this.#display.status.showProgress(loaded, total);
  }

  started(): void {
    const { log, status } = this.#display;
    this.#printed = "";
    status.state = "running";
    if (this.#stored !== undefined) return;
    log.clear();
    status.mark = "running";
  }

  output(text: string, stream: "stdout" | "stderr"): void {
    if (stream === "stderr" || this.#stored === undefined) this.#liveLog().write(text, stream);
    if (stream === "stdout") this.#printed += text;
  }

  picture(url: string): void {
    this.#liveLog().showPicture(url);
  }

  ask(): Promise<string> {
    this.#display.status.mark = "asking";
    return this.#liveLog().ask(this.#display.mayFocus());
  }

  finish({ state, failure }: Outcome): void {
    const { log, status } = this.#display;
    log.settle();
    if (state === "done") this.#showDone();
    else if (failure) this.#showFailure(failure);
    else if (this.#stored === undefined) status.mark = "stopped";
    status.state = state;
  }

  #showDone(): void {
    const { spec, status } = this.#display;
    const { checked, isDownstream } = this.program;
    if (this.#printed !== checked) this.#liveLog();
    if (this.#stored === undefined) this.#display.completed();
    status.output = "live";
    if (checked === undefined) status.mark = isDownstream ? "downstream" : "live";
    else status.mark = this.#printed === checked && !spec.raises ? "checked" : "differs";
  }

  #showFailure({ message, line }: Failure): void {
    const { spec, status } = this.#display;
    const { job, checked } = this.program;
    const offer = line && offerOnLine(job.source, line, spec.parameters);
    this.#liveLog().showFailure(offer ? `${message.trimEnd()}\n\n${offer}` : message);
    status.mark = spec.raises && this.#printed === checked ? "intended" : "error";
  }

  /** The log, with what has been printed so far in place of the stored output. */
  #liveLog(): Log {
    const { log, status } = this.#display;
    if (this.#stored !== undefined) log.replace(this.#printed);
    this.#stored = undefined;
    status.output = "live";
    return log;
  }
}
