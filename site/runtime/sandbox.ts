/**
 * Workers in a sandboxed frame. The frame has no origin, so it sees neither the page nor its
 * storage, and its policy, which blob workers inherit, forbids every request.
 */

import { type FrameOrder, type Piped, runFrame } from "./frame";
import type { Arriving, Edition, Host, Reply, WorkerHandle } from "./messages";
import { read, unpack } from "./unpack";

const POLICY =
  "default-src 'none'; script-src 'unsafe-inline' 'wasm-unsafe-eval'; worker-src blob:";
const PATIENCE_MS = 10_000;
const NO_ANSWER =
  "Python could not start: its frame does not answer. The page's security policy may forbid it.";

export class Sandbox implements Host {
  readonly wantsSpare = true;
  private frame?: Promise<HTMLIFrameElement>;

  async install({ script, wasm, stdlib }: Edition<Arriving>): Promise<void> {
    this.frame ??= openFrame();
    const edition = { script: piped(script), wasm: piped(wasm), stdlib: stdlib && piped(stdlib) };
    await new Promise((resolve, reject) => {
      const pipes = Object.values(edition).flatMap((file) => file?.port ?? []);
      this.ask(edition, pipes, resolve);
      this.frame?.then(() => setTimeout(reject, PATIENCE_MS, new Error(NO_ANSWER)));
    });
  }

  spawn(onReply: (reply: Reply) => void): WorkerHandle {
    const { port1: line, port2: farEnd } = new MessageChannel();
    line.onmessage = (event) => onReply(event.data);
    const port = this.ask(null, [farEnd], onReply);
    return {
      send: (order) => line.postMessage(order),
      kill() {
        port.postMessage(null);
        for (const each of [port, line]) {
          each.onmessage = null;
          each.close();
        }
      },
    };
  }

  private ask(order: FrameOrder, pipes: MessagePort[], onReply: (reply: Reply) => void) {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = (event) => onReply(event.data);
    this.frame?.then((frame) => frame.contentWindow?.postMessage(order, "*", [port2, ...pipes]));
    return port1;
  }
}

function openFrame(): Promise<HTMLIFrameElement> {
  const frame = document.createElement("iframe");
  frame.setAttribute("sandbox", "allow-scripts");
  frame.title = "Python";
  frame.style.setProperty("display", "none", "important");
  const policy = `<meta http-equiv="Content-Security-Policy" content="${POLICY}">`;
  frame.srcdoc = `${policy}<script>(${runFrame})(${unpack}, ${read}, ${isIos()})</script>`;
  // Outside the body, which some sites replace when they navigate.
  document.documentElement.append(frame);
  return new Promise((resolve) => frame.addEventListener("load", () => resolve(frame)));
}

/**
 * iOS 18 crashes in Pyodide's trampoline, and later versions also call themselves 18. An iPad calls
 * itself a Mac, which a worker cannot see through.
 */
function isIos(): boolean {
  const { userAgent, maxTouchPoints } = navigator;
  return /iPhone|iPad/.test(userAgent) || (/Macintosh/.test(userAgent) && maxTouchPoints > 1);
}

function piped({ name, body }: Arriving): Piped {
  const { port1, port2 } = new MessageChannel();
  const send = (chunk: Uint8Array | null) => port1.postMessage(chunk);
  body.pipeTo(new WritableStream({ write: send, close: () => send(null) }));
  return { name, port: port2 };
}
