/** What passes between the page and a worker. */

import type { Job, Outcome } from "./protocol";

export type Stream = "stdout" | "stderr";

export type Chunk = { text: string; stream: Stream } | { picture: string };

/** The light edition computes and prints. The full one is all of Pyodide. */
export type EditionName = "light" | "full";

/** An edition's files. Only the full one has its stdlib in a file. */
export interface Edition<File> {
  script: File;
  wasm: File;
  stdlib?: File;
}

/** A gzipped file on its way. */
export interface Arriving {
  name: string;
  body: ReadableStream<Uint8Array>;
}

export interface Start {
  type: "start";
  module: WebAssembly.Module;
  stdlib?: ArrayBuffer;
  /** The engine accepts Pyodide's trampoline, but may crash in it. */
  avoidTrampoline?: boolean;
}

/** A stretch of a job, up to a call of `input()`. */
export interface Turn {
  /** What each clock and source of random bytes gave, in order. */
  readings: Record<string, unknown[]>;
  /** The line that ended the turn. */
  typed?: string;
}

/** A job from its beginning, with all that its earlier attempts turned out to need. */
export interface Attempt extends Job {
  /** The modules of the packages on offer. */
  offered: string[];
  /** Those of them that the job imports. */
  imports: string[];
  /** The packages that it needs for that. A worker is sent each archive once. */
  packages: { name: string; archive?: ArrayBuffer }[];
  /** The bytecode of the modules that the light edition can import. A worker is sent it once. */
  everyday?: ArrayBuffer;
  /** Absent when nobody can type. */
  turns?: Turn[];
  /** When the steady clock read zero, so that it agrees between workers. */
  timeOrigin: number;
}

/** To prepare is to do ahead what an attempt begins with. That gets no reply. */
export interface Order {
  type: "prepare" | "run";
  attempt: Attempt;
}

/** How an attempt ended. */
export type Ending =
  | { type: "finished"; outcome: Outcome }
  | { type: "needs-everyday" }
  | { type: "needs-full" }
  | { type: "needs-module"; module: string }
  | { type: "needs-line"; turns: Turn[] };

export type Reply =
  | { type: "ready" }
  | { type: "failed"; cause: string }
  | { type: "output"; chunks: Chunk[] }
  /** A spent worker cannot be made clean again, and must be replaced. */
  | (Ending & { spent: boolean });

export interface WorkerHandle {
  send(order: Order): void;
  /** No reply comes after this. */
  kill(): void;
}

/** Where workers live: a confined frame in a browser, or threads under Node. */
export interface Host {
  /** Whether somebody may press Stop, and would then wait for a new worker. */
  readonly wantsSpare: boolean;
  /** Workers spawned from now on run this edition, once it has arrived. */
  install(edition: Edition<Arriving>): Promise<void>;
  spawn(onReply: (reply: Reply) => void): WorkerHandle;
}
