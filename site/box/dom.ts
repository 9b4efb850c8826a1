/** Reading the markup that the templates wrote. */

export function find<Found extends Element = HTMLElement>(root: ParentNode, selector: string) {
  const found = root.querySelector<Found>(selector);
  if (!found) throw new Error(`The markup has no ${selector}`);
  return found;
}

export function readSpec<Spec>(root: ParentNode): Spec {
  return JSON.parse(find<HTMLScriptElement>(root, "script.spec").text);
}

export function copyOf(root: ParentNode, template: string): DocumentFragment {
  return document.importNode(find<HTMLTemplateElement>(root, template).content, true);
}

export function textElement(tag: string, text: string, className = ""): HTMLElement {
  const element = Object.assign(document.createElement(tag), { textContent: text });
  if (className) element.className = className;
  return element;
}

export function onAction(root: ParentNode, action: string, handle: () => void): void {
  root.querySelector(`[data-action="${action}"]`)?.addEventListener("click", handle);
}

/**
 * The key with Ctrl, or Cmd on a Mac. It is caught on the way down, before the editor sees it,
 * and goes on to the editor only if `handle` returns false.
 */
export function onShortcut(element: HTMLElement, key: string, handle: () => unknown): void {
  const listener = (event: KeyboardEvent) => {
    if (event.key !== key || !(event.ctrlKey || event.metaKey) || event.shiftKey) return;
    if (handle() === false) return;
    event.preventDefault();
    event.stopPropagation();
  };
  element.addEventListener("keydown", listener, { capture: true });
}

/** A host page sees keys from a shadow root as pressed on no field, and takes them as shortcuts. */
export function keepKeys(element: Element): void {
  for (const type of ["keydown", "keypress", "keyup"]) {
    element.addEventListener(type, (event) => event.stopPropagation());
  }
}

/** Browsers differ in which of the two signs of printing they give, and when. */
export function onPrinting(handle: (isPrinting: boolean) => void): void {
  addEventListener("beforeprint", () => handle(true));
  addEventListener("afterprint", () => handle(false));
  matchMedia("print").addEventListener("change", ({ matches }) => handle(matches));
}

export const documentParsed = new Promise<unknown>((resolve) => {
  if (document.readyState === "loading") document.addEventListener("DOMContentLoaded", resolve);
  else resolve(undefined);
});
