/** The three ways to take the code out of the page: a link, the clipboard and a file. */

import type { CodeField } from "./code-field";
import { find, onAction } from "./dom";
import { toFragment } from "./link";
import { NoticeSlot } from "./notices";
import type { BoxSpec } from "./spec";

const CONFIRMATION_MS = 2500;

/** `page` is the address at which a shared link opens. */
export function offerTakeaways(root: ParentNode, code: CodeField, spec: BoxSpec, page: string) {
  const notice = new NoticeSlot(root, ".takeaway-notice");
  const confirmation = find(root, ".confirmation");
  let timer: ReturnType<typeof setTimeout> | undefined;

  async function copy(text: Promise<string>, what: string): Promise<void> {
    try {
      await writeToClipboard(text);
    } catch {
      // Pages on plain http, and most frames, may not write to the clipboard.
      notice.show("copy-by-hand", {}, await text);
      getSelection()?.selectAllChildren(find(root, ".takeaway-notice .detail"));
      return;
    }
    notice.clear();
    confirmation.textContent = `${what} copied`;
    clearTimeout(timer);
    timer = setTimeout(() => confirmation.replaceChildren(), CONFIRMATION_MS);
  }

  onAction(root, "copy", () => copy(Promise.resolve(code.text), "Code"));
  onAction(root, "download", () => download(code.text, spec.fileName));
  onAction(root, "share", () => {
    const link = toFragment(code.text, spec.key).then((fragment) => new URL(fragment, page).href);
    copy(link, "Link").catch((error: Error) => notice.show("no-link", {}, error.message));
  });
}

/** WebKit allows this only during the click, so the clipboard is handed a promise of the text. */
async function writeToClipboard(text: Promise<string>): Promise<void> {
  if (!globalThis.ClipboardItem) return navigator.clipboard.writeText(await text);
  const blob = text.then((whole) => new Blob([whole], { type: "text/plain" }));
  const write = async () => navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
  await Promise.all([blob, write()]);
}

function download(source: string, fileName: string): void {
  const href = `data:text/x-python;charset=utf-8,${encodeURIComponent(source)}`;
  Object.assign(document.createElement("a"), { href, download: fileName }).click();
}
