/** Fetching an edition's files, with a plain cause for each way that can fail. */

import type { Arriving, Edition } from "./messages";
import type { FileSource } from "./protocol";

/** A gzipped file. Its name ends in `.bin`, so that no host unpacks it on the way. */
export interface PackedFile {
  name: string;
  size: number;
}

export interface Download {
  /** Each body holds what has arrived until it is read. After a failure it never ends. */
  edition: Edition<Arriving>;
  done: Promise<unknown>;
  loaded: number;
  total: number;
}

const GZIP_FIRST_BYTE = 0x1f;

export function download(
  edition: Edition<PackedFile>,
  files: FileSource,
  onProgress: () => void,
): Download {
  const total = Object.values(edition).reduce((sum, file) => sum + file.size, 0);
  const transfers: Promise<void>[] = [];

  function begin(file: PackedFile): Arriving {
    const body = new ReadableStream<Uint8Array>({
      start(controller) {
        const transfer = receive(file, files, (chunk) => {
          state.loaded += chunk.length;
          onProgress();
          controller.enqueue(chunk);
        });
        transfers.push(transfer.then(() => controller.close()));
      },
    });
    return { name: file.name, body };
  }

  const { wasm, script, stdlib } = edition;
  const arriving = { wasm: begin(wasm), script: begin(script), stdlib: stdlib && begin(stdlib) };
  const state = { edition: arriving, done: Promise.all(transfers), loaded: 0, total };
  return state;
}

async function receive(file: PackedFile, files: FileSource, take: (chunk: Uint8Array) => void) {
  const reader = (await open(file, files)).getReader();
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

async function open(file: PackedFile, files: FileSource) {
  const response = await files(file.name).catch(() => {
    throw new Error(`${file.name} could not be fetched: the server is out of reach or refused it.`);
  });
  if (response.ok && response.body) return response.body;
  throw new Error(`${file.name} could not be fetched: the server answered ${response.status}.`);
}
