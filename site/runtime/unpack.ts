/** Unpacking files while they arrive. The frame gets each function as text, so each stands alone. */

import type { Arriving, Edition, Start } from "./messages";

export interface Unpacking {
  script: Promise<string>;
  start: Promise<Start>;
}

export async function read<T>({ name, body }: Arriving, decode: (file: Response) => Promise<T>) {
  try {
    const bytes = body.pipeThrough(new DecompressionStream("gzip") as GenericTransformStream);
    return await decode(new Response(bytes, { headers: { "Content-Type": "application/wasm" } }));
  } catch (error) {
    throw new Error(`${name} is damaged, or this browser is too old for it (${error})`);
  }
}

export function unpack({ script, wasm, stdlib }: Edition<Arriving>, open: typeof read): Unpacking {
  const parts = Promise.all([
    open(wasm, (file) => WebAssembly.compileStreaming(file)),
    stdlib && open(stdlib, (file) => file.arrayBuffer()),
  ]);
  return {
    script: open(script, (file) => file.text()),
    start: parts.then(([module, stdlib]) => ({ type: "start", module, stdlib })),
  };
}
