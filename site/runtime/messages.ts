/** What passes between the page and a worker. */

import type { Job, Outcome } from "./protocol";

export type Stream = "stdout" | "stderr";

export interface Chunk {
  text: string;
  stream: Stream;
}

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

export type Order =
  { type: "start"; module: WebAssembly.Module; stdlib?: ArrayBuffer } | { type: "run"; job: Job };

export type Reply =
  | { type: "ready" }
  | { type: "failed"; cause: string }
  | { type: "output"; chunks: Chunk[] }
  | { type: "needs-full" }
  /** A spent worker cannot be made clean again, and must be replaced. */
  | { type: "finished"; outcome: Outcome; spent: boolean };

export interface WorkerHandle {
  run(job: Job): void;
  /** No reply comes after this. */
  kill(): void;
}

/** Where workers live: a confined frame in a browser, or threads under Node. */
export interface Host {
  /** Workers spawned from now on run this edition, once it has arrived. */
  install(edition: Edition<Arriving>): Promise<void>;
  spawn(onReply: (reply: Reply) => void): WorkerHandle;
}
