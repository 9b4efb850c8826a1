/** One box's runs: the stored output at once, then the live one or the failure. */

import type { Failure, Listener, Outcome, Run } from "../runtime/protocol";
import type { CodeField } from "./code-field";
import { find } from "./dom";
import { Log } from "./log";
import { NoticeSlot } from "./notices";
import { offerOnLine } from "./parameters";
import { type Earlier, isSamePrelude, type Program, programOf } from "./program";
import type { Session } from "./session";
import { type BoxSpec, isSnippet } from "./spec";
import { Status } from "./status";

interface Attempt extends Program {
  printed: string;
  /** The stored output is showing. It stays for as long as the live one may turn out the same. */
  isStored: boolean;
  isByControl: boolean;
  run?: Run;
}

export class Runs {
  readonly #root: ShadowRoot;
  readonly #spec: BoxSpec;
  readonly #code: CodeField;
  readonly #session: Session;
  readonly #earlier: () => Earlier;
  readonly #log: Log;
  readonly #status: Status;
  readonly #notice: NoticeSlot;
  #latest: Attempt | undefined;
  /** The last complete output, and the one against which changes are marked. */
  #complete: string | undefined;
  #baseline: string | undefined;

  constructor(
    root: ShadowRoot,
    spec: BoxSpec,
    code: CodeField,
    session: Session,
    earlier: () => Earlier,
  ) {
    this.#root = root;
    this.#spec = spec;
    this.#code = code;
    this.#session = session;
    this.#earlier = earlier;
    this.#log = new Log(find(root, '[role="log"]'));
    this.#status = new Status(root, spec);
    this.#notice = new NoticeSlot(root, ".run-notice");
  }

  /** All steps of one drag are compared with the output from before it. */
  async start(cause: "run" | "control" | "further step" = "run"): Promise<void> {
    if (cause !== "further step") this.#baseline = this.#complete;
    this.#log.holdHeight(true);
    const attempt = this.#begin(this.#earlier(), cause !== "run");
    this.#status.state = this.#session.isUp ? "running" : "loading";
    attempt.run = this.#session.run(attempt.job, this.#listener(attempt));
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

  /** As the page opened: a snippet is part of the text, so its stored output shows unasked. */
  clear(): void {
    this.stop();
    this.#latest = this.#complete = this.#baseline = undefined;
    this.#log.clear();
    this.#log.holdHeight(false);
    this.#notice.clear();
    this.#status.state = "idle";
    this.#status.output = "none";
    this.#status.mark = "none";
    if (isSnippet(this.#spec)) this.showStored();
  }

  /** It came from the author's own earlier boxes, and is marked if the learner's differ. */
  showStored(): void {
    if (this.#latest) return;
    const { original } = this.#earlier();
    this.#begin({ original, current: original }, false);
    this.refresh();
  }

  /** The code has changed, here or in a box that runs first. */
  refresh(): void {
    const job = this.#latest?.job;
    if (job?.source !== this.#code.text) this.#status.overruling = "outdated";
    else if (isSamePrelude(this.#earlier().current, job.prelude))
      this.#status.overruling = undefined;
    else this.#status.overruling = "superseded";
  }

  /**
   * Python failed to load with nobody waiting for it. The stored output is still of use.
   * A snippet has shown its own already, and says nothing until it is run.
   */
  showLoadFailure(error: Error): void {
    if (this.#latest) return;
    this.showStored();
    this.#cannotStart(error);
  }

  #begin(earlier: Earlier, isByControl: boolean): Attempt {
    const program = programOf(this.#code.text, this.#spec, earlier);
    const { checked } = program;
    const isStored = checked !== undefined;
    const isShown = this.#latest?.isStored && this.#latest.checked === checked;
    const attempt = { ...program, printed: "", isStored, isByControl };
    this.#latest = attempt;
    this.#notice.clear();
    this.#code.markLine(undefined);
    // The same output is left in place, so that a screen reader does not read it twice.
    if (!isStored) this.#log.clear();
    else if (!isShown) this.#log.replace(checked);
    if (isStored) this.#markChanges(attempt);
    this.#status.output = isStored ? "stored" : "none";
    this.#status.mark = isStored ? "stored" : "none";
    this.#status.overruling = undefined;
    return attempt;
  }

  #listener(attempt: Attempt): Listener {
    const isLatest = () => attempt === this.#latest;
    return {
      progress: (loaded, total) => {
        if (!isLatest()) return;
        this.#status.state = "loading";
        this.#status.showProgress(loaded, total);
      },
      started: () => {
        attempt.printed = "";
        if (isLatest()) this.#status.state = "running";
        if (!isLatest() || attempt.isStored) return;
        this.#log.clear();
        this.#status.mark = "running";
      },
      output: (text, stream) => {
        if (isLatest() && (stream === "stderr" || !attempt.isStored)) {
          this.#live(attempt).write(text, stream);
        }
        if (stream === "stdout") attempt.printed += text;
      },
      picture: (url) => isLatest() && this.#live(attempt).showPicture(url),
      ask: () => {
        const focused = this.#root.activeElement;
        const isElsewhere = focused
          ? attempt.isByControl
          : document.activeElement !== document.body;
        this.#status.mark = "asking";
        return this.#live(attempt).ask(!isElsewhere);
      },
    };
  }

  /** The log, with what the run has printed so far in place of the stored output. */
  #live(attempt: Attempt): Log {
    if (attempt.isStored) this.#log.replace(attempt.printed);
    attempt.isStored = false;
    this.#status.output = "live";
    return this.#log;
  }

  #finish(attempt: Attempt, { state, failure, cutAt }: Outcome): void {
    this.#log.stopAsking();
    this.#log.holdHeight(false);
    if (state === "done") this.#showDone(attempt);
    else if (failure) this.#showFailure(attempt, failure);
    else if (!attempt.isStored) this.#status.mark = "stopped";
    if (cutAt !== undefined) this.#notice.show("cut", {}, cutAt.toLocaleString("en"));
    this.#status.state = state;
  }

  #showDone(attempt: Attempt): void {
    const { checked, printed, isDownstream } = attempt;
    if (printed !== checked) this.#live(attempt);
    if (!attempt.isStored) this.#markChanges(attempt);
    this.#status.output = "live";
    if (checked === undefined) this.#status.mark = isDownstream ? "downstream" : "live";
    else this.#status.mark = printed === checked && !this.#spec.raises ? "checked" : "differs";
  }

  #showFailure(attempt: Attempt, { message, line }: Failure): void {
    const { job, checked, printed } = attempt;
    const offer = line && offerOnLine(job.source, line, this.#spec.parameters);
    this.#live(attempt).showFailure(offer ? `${message.trimEnd()}\n\n${offer}` : message);
    if (job.source === this.#code.text) this.#code.markLine(line);
    this.#status.mark = this.#spec.raises && printed === checked ? "intended" : "error";
  }

  #markChanges({ isByControl }: Attempt): void {
    this.#log.markChanges(this.#baseline);
    if (isByControl) this.#log.revealChange();
    this.#complete = this.#log.text;
  }

  #cannotStart(error: Error): void {
    this.#log.holdHeight(false);
    this.#notice.show("no-python", { retry: () => this.start() }, error.message);
    this.#status.state = "error";
    // The notice has taken some of the log's room.
    if (this.#latest?.isByControl) this.#log.revealChange();
  }
}
