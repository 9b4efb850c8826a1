/** One box's runs: starts and stops them, and marks what each changed. */

import type { Run } from "../runtime/protocol";
import type { CodeField } from "./code-field";
import { find } from "./dom";
import { Log } from "./log";
import { NoticeSlot } from "./notices";
import { type Earlier, isSamePrelude, programOf } from "./program";
import { type Display, RunView } from "./run-view";
import type { Session } from "./session";
import { type BoxSpec, isSnippet } from "./spec";
import { Status } from "./status";

/** A further step is any step of a drag but its first. */
type Cause = "run" | "control" | "further step";

const PAUSE_IN_TYPING_MS = 200;

export class Runs {
  readonly #code: CodeField;
  readonly #session: Session;
  readonly #earlier: () => Earlier;
  readonly #display: Display;
  readonly #notice: NoticeSlot;
  #latest: RunView | undefined;
  #run: Run | undefined;
  #cause: Cause = "run";
  #pause: ReturnType<typeof setTimeout> | undefined;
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
    const log = new Log(find(root, '[role="log"]'));
    this.#code = code;
    this.#session = session;
    this.#earlier = earlier;
    this.#notice = new NoticeSlot(root, ".run-notice");
    this.#display = {
      spec,
      log,
      status: new Status(root, spec),
      completed: () => {
        log.markChanges(this.#baseline);
        if (this.#cause !== "run") log.revealChange();
        this.#complete = log.text;
      },
      // Not from a control that is being moved, and not from elsewhere on the page.
      mayFocus: () =>
        root.activeElement
          ? !root.activeElement.closest(".control")
          : document.activeElement === document.body,
    };
  }

  async start(cause: Cause = "run"): Promise<void> {
    const { log, status } = this.#display;
    if (cause !== "further step") this.#baseline = this.#complete;
    this.#cause = cause;
    clearTimeout(this.#pause);
    log.holdHeight(true);
    const view = this.#begin(this.#earlier());
    const { job } = view.program;
    status.state = this.#session.isUp ? "running" : "loading";
    this.#run = this.#session.run(job, view);
    const outcome = await this.#run.outcome.catch((error: Error) => error);
    if (view !== this.#latest) return;
    log.holdHeight(false);
    if (outcome instanceof Error) return this.#cannotStart(outcome);
    if (job.source === this.#code.text) this.#code.markLine(outcome.failure?.line);
    if (outcome.cutAt) this.#notice.show("cut", {}, outcome.cutAt.toLocaleString("en"));
    view.finish(outcome);
  }

  /** The learner may well press Run next. */
  foresee(): void {
    clearTimeout(this.#pause);
    this.#pause = setTimeout(() => {
      const { job } = programOf(this.#code.text, this.#display.spec, this.#earlier());
      // From its source, so that the compiler is warm for the first change too.
      this.#session.compileAhead({ ...job, bytecode: undefined });
    }, PAUSE_IN_TYPING_MS);
  }

  stop(): void {
    this.#run?.stop();
  }

  /** As the page opened: a snippet is part of the text, so its stored output shows unasked. */
  clear(): void {
    const { spec, log, status } = this.#display;
    this.stop();
    this.#latest = this.#complete = this.#baseline = undefined;
    this.#notice.clear();
    log.clear();
    log.holdHeight(false);
    status.state = "idle";
    status.output = status.mark = "none";
    if (isSnippet(spec)) this.showStored();
  }

  /** It came from the author's own earlier boxes, and is marked if the learner's differ. */
  showStored(): void {
    if (this.#latest) return;
    const { original } = this.#earlier();
    this.#begin({ original, current: original });
    this.refresh();
  }

  /** The code has changed, here or in a box that runs first. */
  refresh(): void {
    const { status } = this.#display;
    const job = this.#latest?.program.job;
    if (job?.source !== this.#code.text) status.overruling = "outdated";
    else if (isSamePrelude(this.#earlier().current, job.prelude)) status.overruling = undefined;
    else status.overruling = "superseded";
  }

  /** Python failed to load with nobody waiting for it. A snippet says so only when it is run. */
  showLoadFailure(error: Error): void {
    if (this.#latest) return;
    this.showStored();
    this.#cannotStart(error);
  }

  #begin(earlier: Earlier): RunView {
    const program = programOf(this.#code.text, this.#display.spec, earlier);
    this.#notice.clear();
    this.#code.markLine(undefined);
    this.#latest = new RunView(program, this.#display, this.#latest);
    return this.#latest;
  }

  #cannotStart(error: Error): void {
    this.#notice.show("no-python", { retry: () => this.start() }, error.message);
    this.#display.status.state = "error";
    // The notice has taken some of the log's room.
    if (this.#cause !== "run") this.#display.log.revealChange();
  }
}
