/** The script of the sandboxed frame, which holds the compiled module and owns the workers. */

import type { Arriving, Edition, Reply, Start } from "./messages";
import type * as Unpack from "./unpack";

/** A file whose chunks come over a port, ending with null. Safari cannot post a stream. */
export interface Piped {
  name: string;
  port: MessagePort;
}

/** With an edition: install it. With null: spawn a worker. Each is answered on its own port. */
export type FrameOrder = Edition<Piped> | null;

/** The frame gets this function as text, so it may use nothing from around it. */
export function runFrame(
  unpack: typeof Unpack.unpack,
  read: typeof Unpack.read,
  avoidTrampoline: boolean,
): void {
  let script: Promise<string>;
  let start: Promise<Start>;

  function arriving({ name, port }: Piped): Arriving {
    const body = new ReadableStream({
      start(stream) {
        port.onmessage = ({ data }) => (data ? stream.enqueue(data) : stream.close());
      },
    });
    return { name, body };
  }

  // A compiled module cannot be posted across origins, so the frame compiles it.
  function install(edition: Edition<Piped>): void {
    const files = {
      script: arriving(edition.script),
      wasm: arriving(edition.wasm),
      stdlib: edition.stdlib && arriving(edition.stdlib),
    };
    const unpacking = unpack(files, read);
    start = unpacking.start;
    script = unpacking.script.then((text) =>
      URL.createObjectURL(new Blob([text], { type: "text/javascript" })),
    );
    Promise.allSettled([script, start]); // a failure is reported when a worker is spawned
  }

  /** The new worker speaks to the page on `line`. Any message on `port` kills it. */
  async function spawn(port: MessagePort, line: MessagePort, fail: (cause: string) => void) {
    const order = start;
    const worker = new Worker(await script); // classic: Chromium refuses a module worker here
    worker.onerror = (event) => fail(event.message ?? "its worker was blocked");
    port.onmessage = () => {
      worker.terminate();
      port.close();
    };
    worker.postMessage({ ...(await order), avoidTrampoline } satisfies Start, [line]);
  }

  globalThis.onmessage = ({ data, ports: [port, line], source }: MessageEvent<FrameOrder>) => {
    if (source !== parent || !port) return;
    const reply = (message: Reply) => port.postMessage(message);
    const fail = (cause: string) => reply({ type: "failed", cause });
    if (data) {
      install(data);
      reply({ type: "ready" });
    } else {
      spawn(port, line as MessagePort, fail).catch((error) => fail(error.message));
    }
  };
}
