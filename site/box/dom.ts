/** Reading the markup that the templates wrote. */

export function find<Found extends Element = HTMLElement>(root: ParentNode, selector: string) {
  const found = root.querySelector<Found>(selector);
  if (!found) throw new Error(`The markup has no ${selector}`);
  return found;
}

export function readSpec<Spec>(root: ParentNode): Spec {
  return JSON.parse(find<HTMLScriptElement>(root, "script.spec").text);
}

export function textElement(tag: string, text: string, className = ""): HTMLElement {
  return Object.assign(document.createElement(tag), { textContent: text, className });
}

export function onAction(root: ParentNode, action: string, handle: () => void): void {
  root.querySelector(`[data-action="${action}"]`)?.addEventListener("click", handle);
}

/** Ctrl+Enter, or Cmd+Enter on a Mac. It is caught on the way down, before the editor sees it. */
export function onRunKey(element: HTMLElement, handle: () => void): void {
  const listener = (event: KeyboardEvent) => {
    if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    event.stopPropagation();
    handle();
  };
  element.addEventListener("keydown", listener, { capture: true });
}

export const documentParsed = new Promise<unknown>((resolve) => {
  if (document.readyState === "loading") document.addEventListener("DOMContentLoaded", resolve);
  else resolve(undefined);
});
