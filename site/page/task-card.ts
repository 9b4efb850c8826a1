/** A task: takes the learner's answer, runs it between the box and the check, and gives a verdict. */

import { find, onAction, onRunKey, readSpec, textElement } from "../box/dom";
import { Log } from "../box/log";
import type { Session } from "../box/session";
import { progressText } from "../box/status";
import { Saved } from "../box/storage";
import type { Outcome, Run } from "../runtime/protocol";
import { type Answer, answerIn } from "./answers";

interface TaskSpec {
  name: string;
  /** Changes with the box or the check, and a tick earned before that no longer counts. */
  digest: string;
  check: string;
}

type Verdict = "none" | "checking" | "passed" | "failed";

export class TaskCard {
  readonly #card: HTMLElement;
  readonly #spec: TaskSpec;
  readonly #boxSource: string;
  readonly #session: Session;
  readonly #answer: Answer;
  readonly #evidence: Log;
  readonly #saved: Saved<"answer" | "passed">;
  #run: Run | undefined;

  constructor(card: HTMLElement, boxSource: string, session: Session) {
    this.#card = card;
    this.#spec = readSpec<TaskSpec>(card);
    this.#boxSource = boxSource;
    this.#session = session;
    this.#answer = answerIn(card, session);
    this.#evidence = new Log(find(card, ".evidence"));
    this.#saved = new Saved(`task:${this.#spec.name}`, ["answer", "passed"]);

    const saved = this.#saved.read();
    if (saved) this.#answer.text = saved.answer;
    if (saved?.passed === this.#spec.digest) this.#showPassed();
    this.#answer.onChange(() => this.#withdraw());
    onAction(card, "check", () => this.#check());
    onRunKey(card, () => this.#check());
    onAction(card, "halt", () => this.#run?.stop());
    card.dataset.verdict ??= "none";
  }

  /** A verdict is about one answer, so it goes when the answer changes. */
  #withdraw(): void {
    this.#run?.stop();
    this.#run = undefined;
    this.#saved.write({ answer: this.#answer.text, passed: "" });
    this.#show("none");
  }

  async #check(): Promise<void> {
    this.#withdraw();
    this.#evidence.clear();
    const source = this.#answer.source();
    if (source === undefined) return this.#show("none", "Choose an answer first.");
    this.#show("checking", "Checking…");
    const download = find(this.#card, ".download");
    const run = this.#session.run(
      { prelude: [this.#boxSource], source, probe: this.#spec.check },
      {
        progress: (loaded, total) => download.replaceChildren(progressText(loaded, total)),
        started: () => {
          download.replaceChildren();
          this.#evidence.clear();
        },
        output: (text, stream) => this.#evidence.append(text, stream),
      },
    );
    this.#run = run;
    try {
      const outcome = await run.outcome;
      if (run === this.#run) this.#judge(outcome);
    } catch (error) {
      const cause = ` ${(error as Error).message}`;
      if (run === this.#run) this.#show("none", "The check could not be run.", cause);
    }
  }

  #judge({ state, failure, probe, cutAt }: Outcome): void {
    if (cutAt !== undefined) this.#evidence.append("\n[The rest was cut.]\n", "stderr");
    if (probe?.output) this.#evidence.append(probe.output, "stdout");
    if (state === "stopped") {
      this.#show("none", "Stopped.");
    } else if (failure) {
      this.#evidence.showFailure(failure.message);
      this.#answer.markLine(failure.line);
      this.#show("failed", "Not yet.", " Your code ended with the error above.");
    } else if (!probe) {
      this.#show("failed", "Not yet.", " Your code left before the check could run.");
    } else if (probe.failure !== undefined) {
      this.#show("failed", "Not yet.", ` ${probe.failure}`);
    } else {
      this.#saved.write({ answer: this.#answer.text, passed: this.#spec.digest });
      this.#showPassed();
    }
  }

  #showPassed(): void {
    this.#show("passed", "Correct.", find(this.#card, "details .explanation").cloneNode(true));
  }

  #show(verdict: Verdict, headline = "", detail: string | Node = ""): void {
    // The Stop button is about to go, and must not take the focus with it.
    const halt = find(this.#card, '[data-action="halt"]');
    if (halt.matches(":focus")) find(this.#card, '[data-action="check"]').focus();
    this.#card.dataset.verdict = verdict;
    const content = headline ? [textElement("strong", headline), detail] : [];
    find(this.#card, ".verdict").replaceChildren(...content);
  }
}
