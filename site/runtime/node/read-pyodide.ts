import { readFileSync } from "node:fs";

/** What `startPyodide` takes, from the paths of its two files. */
export async function readPyodide(wasm: string, stdlib: string) {
  return {
    module: await WebAssembly.compile(readFileSync(wasm)),
    stdlib: new Uint8Array(readFileSync(stdlib)).buffer,
  };
}
