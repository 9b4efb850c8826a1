/** A task: takes the learner's answer, runs it between its boxes and its check, and gives a verdict. */

import { find, onAction, onShortcut, readSpec, textElement } from "../box/dom";
import type { Lesson } from "../box/lesson";
import { Log } from "../box/log";
import type { Session } from "../box/session";
import { progressText } from "../box/status";
import { earns, formerName, type Tick } from "../box/ticks";
import type { Job, Outcome, Run } from "../runtime/protocol";
import { type Answer, ChosenAnswer, WrittenAnswer } from "./answers";

/** See publish/specs.py. */
interface TaskSpec extends Tick {
  number: number;
  after: string[];
  setup: string;
  /** Empty for a quiz, which needs no Python. */
  check: string;
  starterDigest: string;
}

type Verdict = "none" | "checking" | "passed" | "failed";

export function openTasks(root: ParentNode, lesson: Lesson): void {
  for (const card of root.querySelectorAll<HTMLElement>("section.task")) new TaskCard(card, lesson);
}

class TaskCard {
  readonly #card: HTMLElement;
  readonly #spec: TaskSpec;
  readonly #prelude: string[];
  readonly #session: Session;
  readonly #answer: Answer;
  readonly #evidence: Log;
  #run: Run | undefined;

  constructor(card: HTMLElement, lesson: Lesson) {
    const spec = readSpec<TaskSpec>(card);
    const shelf = lesson.shelves.for(spec.key, formerName(spec));
    const source = card.querySelector<HTMLTextAreaElement>(".code textarea")?.defaultValue ?? "";
    const starter = { source, digest: spec.starterDigest, parameters: [] };
    this.#card = card;
    this.#spec = spec;
    this.#prelude = [...spec.after.map((name) => lesson.original(name)), spec.setup].filter(
      Boolean,
    );
    this.#session = lesson.session;
    this.#evidence = new Log(find(card, ".evidence"));
    this.#answer =
      spec.right === null
        ? new WrittenAnswer(card, shelf, starter, lesson.session, this.#prelude)
        : new ChosenAnswer(card, shelf);

    this.#answer.onChange(() => this.#follow());
    onAction(card, "check", () => this.#check());
    onShortcut(card, "Enter", () => this.#check());
    onAction(card, "halt", () => this.#run?.stop());
    this.#follow();
  }

  /** A verdict is about one answer. One that passed an earlier form of the task is tried again. */
  async #follow(): Promise<void> {
    const { draft } = this.#answer;
    this.#withdraw();
    if (earns(draft, this.#spec)) return this.#showPassed();
    if (!draft?.passed || this.#spec.right !== null) return;
    const outcome = await this.#session.runUnseen(this.#job(draft.text)).catch(() => undefined);
    if (!outcome || !hasPassed(outcome) || draft !== this.#answer.draft) return;
    this.#answer.setPassed(this.#spec.digest);
    this.#showPassed();
  }

  #withdraw(): void {
    this.#run?.stop();
    this.#run = undefined;
    this.#evidence.clear();
    this.#show("none");
  }

  #job(source: string): Job {
    return { prelude: this.#prelude, source, probe: this.#spec.check };
  }

  async #check(): Promise<void> {
    this.#withdraw();
    const source = this.#answer.source();
    if (source === undefined) return this.#show("none", "Choose an answer first.");
    if (!this.#spec.check) {
      const isRight = this.#answer.draft?.text === this.#spec.right;
      return isRight ? this.#pass() : this.#fail("Try another answer.");
    }
    this.#show("checking", "Checking…");
    const download = find(this.#card, ".download");
    const run = this.#session.run(this.#job(source), {
      progress: (loaded, total) => download.replaceChildren(progressText(loaded, total)),
      started: () => {
        download.replaceChildren();
        this.#evidence.clear();
      },
      output: (text, stream) => this.#evidence.write(text, stream),
      picture: (url) => this.#evidence.showPicture(url),
    });
    this.#run = run;
    try {
      const outcome = await run.outcome;
      if (run === this.#run) this.#judge(outcome);
    } catch (error) {
      const cause = ` ${(error as Error).message}`;
      if (run === this.#run) this.#show("none", "The check could not be run.", cause);
    }
  }

  #judge(outcome: Outcome): void {
    const { state, probe, cutAt } = outcome;
    const error = probe?.line
      ? { message: probe.failure ?? "", line: probe.line }
      : outcome.failure;
    if (cutAt !== undefined) this.#evidence.write("\n[The rest was cut.]\n", "stderr");
    if (probe?.output) this.#evidence.write(probe.output);
    if (state === "stopped") {
      this.#show("none", "Stopped.");
    } else if (error) {
      this.#evidence.showFailure(error.message);
      this.#answer.markLine(error.line);
      this.#fail("Your code ended with the error above.");
    } else if (hasPassed(outcome)) {
      this.#pass();
    } else {
      this.#fail(probe?.failure ?? "Your code left before the check could run.");
    }
  }

  #fail(reason: string): void {
    if (this.#answer.draft?.passed) this.#answer.setPassed(undefined);
    const lines = Object.assign(textElement("pre", reason, "difference"), { translate: false });
    this.#show("failed", "Not yet.", reason.includes("\n") ? lines : ` ${reason}`);
  }

  #pass(): void {
    const { lesson, title: task, number, digest } = this.#spec;
    this.#answer.setPassed(digest);
    this.#showPassed();
    const event = { bubbles: true, composed: true, detail: { lesson, task, number } };
    this.#card.dispatchEvent(new CustomEvent("proofbox:passed", event));
  }

  #showPassed(): void {
    const explanation = this.#card.querySelector("details .explanation")?.cloneNode(true);
    this.#show("passed", "Correct.", explanation);
  }

  #show(verdict: Verdict, headline = "", detail: string | Node = ""): void {
    // The Interrupt button is about to go, and must not take the focus with it.
    const halt = find(this.#card, '[data-action="halt"]');
    if (halt.matches(":focus")) find(this.#card, '[data-action="check"]').focus();
    this.#card.dataset.verdict = verdict;
    const content = headline ? [textElement("strong", headline), detail] : [];
    find(this.#card, ".verdict").replaceChildren(...content);
  }
}

function hasPassed({ state, probe }: Outcome): boolean {
  return state === "done" && probe !== undefined && probe.failure === undefined;
}
