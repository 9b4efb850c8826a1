/**
 * Workers in a sandboxed frame. The frame has no origin, so it sees neither the page nor its
 * storage, and its policy, which blob workers inherit, forbids every request.
 */

import type { Edition, Host, Order, Reply, WorkerHandle } from "./messages";
import type { Job } from "./protocol";

const POLICY =
  "default-src 'none'; script-src 'unsafe-inline' 'wasm-unsafe-eval'; worker-src blob:";
const PATIENCE_MS = 20_000;

/**
 * The frame's script. It is sent as text, so it may use nothing from around it. A message with an
 * edition installs that; one without spawns a worker. Each is answered on its own port.
 */
function frameScript(): void {
  let script: string;
  let start: Order;
  globalThis.onmessage = async ({
    data: edition,
    ports: [port],
    source,
  }: MessageEvent<Edition | null>) => {
    if (source !== parent || !port) return;
    try {
      if (edition) {
        // A compiled module cannot be posted across origins, so the frame compiles it.
        const module = await WebAssembly.compile(edition.wasm);
        start = { type: "start", module, stdlib: edition.stdlib };
        script = URL.createObjectURL(new Blob([edition.script], { type: "text/javascript" }));
        port.postMessage({ type: "ready" });
        return;
      }
      const worker = new Worker(script); // classic: Chromium refuses a module worker here
      worker.onmessage = (event) => port.postMessage(event.data);
      worker.onerror = (event) =>
        port.postMessage({ type: "failed", cause: event.message ?? "its worker was blocked" });
      worker.postMessage(start);
      port.onmessage = (event) => {
        if (event.data) return worker.postMessage(event.data);
        worker.terminate();
        port.close();
      };
    } catch (error) {
      port.postMessage({ type: "failed", cause: String(error) });
    }
  };
}

export class Sandbox implements Host {
  private frame?: HTMLIFrameElement;
  private loaded?: Promise<unknown>;

  open(): void {
    if (this.frame?.isConnected) return;
    const frame = document.createElement("iframe");
    frame.setAttribute("sandbox", "allow-scripts");
    frame.title = "Python";
    frame.style.setProperty("display", "none", "important");
    const policy = `<meta http-equiv="Content-Security-Policy" content="${POLICY}">`;
    frame.srcdoc = `${policy}<script>(${frameScript})()</script>`;
    this.loaded = new Promise((resolve) => frame.addEventListener("load", resolve));
    // Outside the body, which some sites replace when they navigate.
    this.frame = document.documentElement.appendChild(frame);
  }

  async install(edition: Edition): Promise<void> {
    await this.loaded;
    const reply = await new Promise<Reply>((resolve) => {
      this.ask(edition, resolve);
      const cause = "its frame does not answer. The page's security policy may forbid it";
      setTimeout(resolve, PATIENCE_MS, { type: "failed", cause });
    });
    if (reply.type === "failed") throw new Error(`Python could not start: ${reply.cause}.`);
  }

  spawn(onReply: (reply: Reply) => void): WorkerHandle {
    const port = this.ask(null, onReply);
    return {
      run: (job: Job) => port.postMessage({ type: "run", job } satisfies Order),
      kill() {
        port.onmessage = null;
        port.postMessage(null);
        port.close();
      },
    };
  }

  private ask(edition: Edition | null, onReply: (reply: Reply) => void): MessagePort {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = (event) => onReply(event.data);
    this.frame?.contentWindow?.postMessage(edition, "*", [port2]);
    return port1;
  }
}
