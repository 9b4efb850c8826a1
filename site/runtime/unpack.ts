import type { Arriving, Edition, Order } from "./messages";

export interface Unpacking {
  script: Promise<string>;
  start: Promise<Order>;
}

/**
 * Unpack and compile an edition while it arrives. The frame gets this function as text, so it may
 * use nothing from around it.
 */
export function unpack({ script, wasm, stdlib }: Edition<Arriving>): Unpacking {
  async function read<T>({ name, body }: Arriving, decode: (response: Response) => Promise<T>) {
    try {
      const bytes = body.pipeThrough(new DecompressionStream("gzip") as GenericTransformStream);
      return await decode(new Response(bytes, { headers: { "Content-Type": "application/wasm" } }));
    } catch (error) {
      throw new Error(`${name} is damaged, or this browser is too old for it (${error})`);
    }
  }
  const parts = Promise.all([
    read(wasm, (response) => WebAssembly.compileStreaming(response)),
    stdlib && read(stdlib, (response) => response.arrayBuffer()),
  ]);
  return {
    script: read(script, (response) => response.text()),
    start: parts.then(([module, stdlib]) => ({ type: "start", module, stdlib })),
  };
}
