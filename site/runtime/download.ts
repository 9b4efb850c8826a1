/** Fetching and unpacking an edition's files, with a plain cause for each way that can fail. */

import type { Edition } from "./messages";
import type { FileSource } from "./protocol";

/** A gzipped file. Its name ends in `.bin`, so that no host unpacks it on the way. */
export interface PackedFile {
  name: string;
  size: number;
}

export async function download(
  edition: Edition<PackedFile>,
  files: FileSource,
  progress: (loaded: number, total: number) => void,
): Promise<Edition> {
  const total = Object.values(edition).reduce((sum, file) => sum + file.size, 0);
  let loaded = 0;
  const get = (file: PackedFile) =>
    unpack(file, files, (bytes) => {
      loaded += bytes;
      progress(Math.min(loaded, total), total);
    });
  const [wasm, script, stdlib] = await Promise.all([
    get(edition.wasm),
    get(edition.script),
    edition.stdlib && get(edition.stdlib),
  ]);
  return { script, wasm, stdlib };
}

/** Unpacks while the bytes arrive. Gzip's own checksum catches a damaged or substituted body. */
async function unpack(file: PackedFile, files: FileSource, count: (bytes: number) => void) {
  const body = await open(file, files);
  let received = 0;
  let ended = false;
  const reader = body.getReader();
  const counted = new ReadableStream({
    async pull(controller) {
      // A broken connection ends the body like any other cut.
      const chunk = await reader.read().catch(() => undefined);
      if (chunk?.value) {
        received += chunk.value.length;
        count(chunk.value.length);
        controller.enqueue(chunk.value);
      } else {
        ended = true;
        controller.close();
      }
    },
    cancel: () => reader.cancel(),
  });
  const unpacked = new Response(counted.pipeThrough(new DecompressionStream("gzip")));
  const bytes = await unpacked.arrayBuffer().catch(() => undefined);
  if (bytes && received === file.size) return bytes;
  throw new Error(
    ended && received < file.size
      ? `${file.name} was cut short: ${received} of its ${file.size} bytes arrived.`
      : `${file.name} arrived damaged: the server sent something other than the published file.`,
  );
}

async function open(file: PackedFile, files: FileSource) {
  const response = await files(file.name).catch(() => {
    throw new Error(`${file.name} could not be fetched: the server is out of reach or refused it.`);
  });
  if (response.ok && response.body) return response.body;
  throw new Error(`${file.name} could not be fetched: the server answered ${response.status}.`);
}
