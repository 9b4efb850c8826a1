/** One attempt at a job on a clean interpreter, from its code to its outcome. */

import type { Attempt, Stream } from "../messages";
import type { Failure, Outcome } from "../protocol";
import { Ended } from "./ending";
import { callGuest, type Exports, type Hooks, UNHEARD } from "./machine";
import type { Outbox } from "./outbox";
import { Output } from "./output";
import { Pictures } from "./pictures";
import type { Preludes } from "./preludes";
import { Replay } from "./replay";

export class JobRun {
  private readonly replay: Replay;
  private readonly pictures = new Pictures();
  /** What the source prints. Only the source may show pictures and ask for lines. */
  private readonly shown = new Output((text, stream) => this.outbox.add({ text, stream }));
  private output?: Output;
  /** Whether Python has learnt anything that may differ in another run. */
  private hasLookedOut = false;

  constructor(
    private readonly python: Exports,
    private readonly attempt: Attempt,
    private readonly outbox: Outbox,
  ) {
    this.replay = new Replay(attempt.turns ?? []);
  }

  hooks(): Hooks {
    const { replay } = this;
    const recall: Replay["recall"] = (...reading) => {
      this.hasLookedOut = true;
      return replay.recall(...reading);
    };
    const offsets = { date: 0, steady: performance.timeOrigin - this.attempt.timeOrigin };
    return {
      write: (bytes: Uint8Array, stream: Stream) => this.output?.write(bytes, stream),
      tick: () => this.outbox.tick(),
      isHurried: () => replay.isBehind(),
      milliseconds: (clock) => recall(clock, () => UNHEARD.milliseconds(clock) + offsets[clock]),
      // By size, so that `random` and numpy each get their own seed again, whichever comes first.
      random: (size) => recall(`${size} bytes`, () => UNHEARD.random(size), size),
      request: (kind, content) => this.answer(kind, content) ?? "",
    };
  }

  /** Throws if the interpreter was left in the middle of a call. */
  run(preludes: Preludes, isSpent: () => boolean): Outcome {
    const { prelude = [], source, echo, probe: check } = this.attempt;
    let failure: Failure | undefined;
    const due = preludes.resume(prelude);
    for (const code of due) failure ??= this.step("run_prelude", code);
    if (due.length && !failure && !this.hasLookedOut && !isSpent()) preludes.keep(prelude);
    failure ??= this.step(echo ? "run_cell" : "run_source", source, this.shown);
    if (failure) return { state: "error", failure };
    if (check === undefined) return { state: "done" };
    const heard: string[] = [];
    const verdict = this.step("run_probe", check, new Output((text) => heard.push(text)));
    const probe = { output: heard.join(""), failure: verdict?.message, line: verdict?.line };
    return { state: "done", probe };
  }

  private step(name: string, code: string, output?: Output): Failure | undefined {
    this.output = output;
    const answer = callGuest(this.python, `harness.${name}`, code);
    output?.end();
    if (!answer) return undefined;
    const [line, ...message] = answer.split("\n");
    return { message: message.join("\n"), line: Number(line) || undefined };
  }

  private answer(kind: string, content: Uint8Array): string | Uint8Array | undefined {
    const { offered, imports, turns } = this.attempt;
    if (kind === "everyday") return this.bytecode(new TextDecoder().decode(content));
    this.hasLookedOut = true;
    if (kind === "offer") return offered.join(" ");
    if (kind === "import") {
      const module = new TextDecoder().decode(content);
      const isNew = offered.includes(module) && !imports.includes(module);
      if (isNew) throw new Ended({ type: "needs-module", module });
    }
    if (this.output !== this.shown) return undefined;
    if (kind === "svg" || kind === "png") {
      this.outbox.add({ picture: this.pictures.dataUrl(kind, content) });
    }
    return kind === "line" && turns ? this.typedLine() : undefined;
  }

  private bytecode(startAndEnd: string): Uint8Array {
    if (!this.attempt.everyday) throw new Ended({ type: "needs-everyday" });
    return new Uint8Array(this.attempt.everyday).subarray(...startAndEnd.split(" ").map(Number));
  }

  private typedLine(): string {
    const typed = this.replay.nextLine();
    if (typed === undefined) throw new Ended({ type: "needs-line", turns: this.replay.turns });
    this.shown.write(new TextEncoder().encode(`${typed}\n`), "stdout");
    return `${typed}\n`;
  }
}
