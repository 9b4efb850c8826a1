/** Fetching the runtime's files, with a plain cause for each way that can fail. */

import type { Arriving } from "./messages";
import type { FileSource } from "./protocol";

/** A gzipped file. Its name ends in `.bin`, so that no host unpacks it on the way. */
export interface PackedFile {
  name: string;
  size: number;
}

/** Its body holds what has arrived until it is read, and never ends after a failure. */
export interface Download extends Arriving {
  done: Promise<void>;
  loaded: number;
  abort(cause?: Error): void;
}

const GZIP_FIRST_BYTE = 0x1f;
const STALL_SECONDS = 20;

export class Downloads {
  private readonly begun = new Map<string, Download>();
  private readonly unfinished = new Set<Download>();
  private watchdog?: ReturnType<typeof setTimeout>;

  constructor(
    private readonly files: FileSource,
    private readonly onProgress: (file: PackedFile) => void,
  ) {}

  /** The file's download, which begins now unless it has already. */
  of(file: PackedFile): Download {
    const download = this.begun.get(file.name) ?? this.begin(file);
    this.begun.set(file.name, download);
    return download;
  }

  loaded(file: PackedFile): number {
    return this.begun.get(file.name)?.loaded ?? 0;
  }

  /** The next call of `of` fetches the file anew. */
  forget(file: PackedFile): void {
    this.begun.get(file.name)?.abort();
    this.begun.delete(file.name);
  }

  private begin(file: PackedFile): Download {
    const request = new AbortController();
    let stream!: ReadableStreamDefaultController<Uint8Array>;
    const body = new ReadableStream<Uint8Array>({
      start(controller) {
        stream = controller;
      },
    });
    const done = new Promise<void>((resolve, reject) => {
      request.signal.addEventListener("abort", () => reject(request.signal.reason));
      receive(file, this.files(file.name, request.signal), (chunk) => {
        request.signal.throwIfAborted();
        download.loaded += chunk.length;
        this.watch();
        this.onProgress(file);
        stream.enqueue(chunk);
      }).then(resolve, reject);
    }).then(() => stream.close());
    const abort = (cause?: Error) => request.abort(cause);
    const download = { name: file.name, body, done, loaded: 0, abort };
    done
      .catch(() => this.begun.get(file.name) === download && this.forget(file))
      .then(() => this.unfinished.delete(download));
    this.unfinished.add(download);
    this.watch();
    return download;
  }

  /** One watch for all, because on a slow link a file may have to wait for the others. */
  private watch(): void {
    clearTimeout(this.watchdog);
    this.watchdog = setTimeout(() => {
      for (const { name, abort } of this.unfinished) {
        abort(new Error(`${name} stalled: nothing has arrived for ${STALL_SECONDS} seconds.`));
      }
    }, STALL_SECONDS * 1000);
  }
}

async function receive(
  file: PackedFile,
  answer: Promise<Response>,
  take: (chunk: Uint8Array) => void,
): Promise<void> {
  const reader = (await open(file, answer)).getReader();
  let received = 0;
  for (;;) {
    // A broken connection ends the body like any other cut.
    const chunk = (await reader.read().catch(() => undefined))?.value;
    if (!chunk) break;
    if ((received === 0 && chunk[0] !== GZIP_FIRST_BYTE) || received + chunk.length > file.size) {
      throw new Error(`${file.name} arrived damaged: the server sent some other file.`);
    }
    received += chunk.length;
    take(chunk);
  }
  if (received < file.size) {
    throw new Error(`${file.name} was cut short: ${received} of its ${file.size} bytes arrived.`);
  }
}

async function open(file: PackedFile, answer: Promise<Response>) {
  const response = await answer.catch(() => {
    throw new Error(`${file.name} could not be fetched: the server is out of reach or refused it.`);
  });
  if (response.ok && response.body) return response.body;
  throw new Error(`${file.name} could not be fetched: the server answered ${response.status}.`);
}
