/** What a page asks of Python, and what it gets back. */

export interface Job {
  /** Runs as `__main__` in a clean interpreter. */
  source: string;
  /** Of `source`, as the build compiled it. The light edition then need not. */
  bytecode?: string;
  /** Each runs first, unheard, in the same namespace: what a task or a snippet builds on. */
  prelude?: string[];
  /** Show the value of the last expression of `source`, as a notebook does. */
  echo?: boolean;
  /** Code that runs last in the same namespace, if nothing failed: a task's check. */
  probe?: string;
}

export interface Failure {
  /** Text for the learner: their own frames and the error, or one plain sentence. */
  message: string;
  /** The line of `source` at fault, from 1. */
  line?: number;
}

export interface Outcome {
  state: "done" | "error" | "stopped";
  failure?: Failure;
  /** Set when output was cut: the number of characters that were kept. */
  cutAt?: number;
  /** What the probe printed, and its message if it raised, with the line of `source` at fault. */
  probe?: { output: string; failure?: string; line?: number };
}

export interface Listener {
  /** Python is downloading. Both numbers are bytes on the wire. */
  progress(loaded: number, total: number): void;
  /** The job begins. If it must begin again, this comes again: drop the output so far. */
  started(): void;
  output(text: string, stream: "stdout" | "stderr"): void;
  /** An SVG or PNG to show in an `<img>`, in order with the text. */
  picture?(dataUrl: string): void;
  /**
   * The program waits in `input()`, and has printed its prompt. Give the typed line, with no
   * newline. The job then begins again, and its output holds that line.
   */
  ask?(): Promise<string>;
}

export interface Run {
  /** Rejects, with a message that names the cause, only if Python could not be loaded. */
  outcome: Promise<Outcome>;
  stop(): void;
}

export interface Python {
  /** Download and start. After a rejection, the next call or run tries again. */
  warm(): Promise<void>;
  /** This job may come next. If Python is up and idle, it compiles the job, and runs none of it. */
  compileAhead(job: Job): void;
  /** One job runs at a time: a new one stops the one before it. */
  run(job: Job, listener: Listener): Run;
  /** Fetch the rest of Python now, and not only when a job needs it. */
  loadRest(): Promise<void>;
}

/** Gives a runtime file by its hashed name: from the host, or from inside a single-file page. */
export type FileSource = (name: string, signal?: AbortSignal) => Promise<Response>;
