/**
 * A hidden frame with no origin, so that it sees neither the page nor its storage. Its policy, which
 * blob workers inherit, forbids every request.
 */

const POLICY =
  "default-src 'none'; script-src 'unsafe-inline' 'wasm-unsafe-eval'; worker-src blob:";
const GREETING = `parent.postMessage("Python's frame is open", "*")`;
const GREETING_MS = 3000;

/**
 * Chromium gives a sandboxed frame a process of its own, which starts late and runs at low priority.
 * A `data:` frame stays in the page's, but the page's policy may forbid one, and report the attempt.
 */
export async function openFrame(script: string, isOwnPage: boolean): Promise<HTMLIFrameElement> {
  const markup = `<meta http-equiv="Content-Security-Policy" content="${POLICY}"><script>${script}`;
  const asData = isOwnPage && (await openData(`${markup};${GREETING}</script>`));
  return asData || openSandboxed(`${markup}</script>`);
}

function openData(markup: string): Promise<HTMLIFrameElement | undefined> {
  const frame = appended({ src: `data:text/html;charset=utf-8,${encodeURIComponent(markup)}` });
  return new Promise<HTMLIFrameElement | undefined>((resolve) => {
    addEventListener("message", ({ source }) => source === frame.contentWindow && resolve(frame));
    addEventListener("securitypolicyviolation", ({ effectiveDirective }) => {
      if (effectiveDirective === "frame-src") resolve(undefined);
    });
    setTimeout(resolve, GREETING_MS); // a content blocker gives no sign
  }).then((opened) => {
    if (!opened) frame.remove();
    return opened;
  });
}

function openSandboxed(srcdoc: string): Promise<HTMLIFrameElement> {
  const frame = appended({ sandbox: "allow-scripts", srcdoc });
  return new Promise((resolve) => frame.addEventListener("load", () => resolve(frame)));
}

function appended(attributes: Record<string, string>): HTMLIFrameElement {
  const frame = document.createElement("iframe");
  for (const [name, value] of Object.entries(attributes)) frame.setAttribute(name, value);
  frame.title = "Python";
  frame.style.setProperty("display", "none", "important");
  // Outside the body, which some sites replace when they navigate.
  return document.documentElement.appendChild(frame);
}
