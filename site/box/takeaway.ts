/** The three ways to take the code out of the page: a link, the clipboard and a file. */

import type { CodeField } from "./code-field";
import { find, onAction } from "./dom";
import { toFragment } from "./link";
import { NoticeSlot } from "./notices";

const CONFIRMATION_MS = 2500;

export function offerTakeaways(root: ParentNode, code: CodeField, fileName: string, page: string) {
  const notice = new NoticeSlot(root, ".takeaway-notice");
  const confirmation = find(root, ".confirmation");
  let timer: ReturnType<typeof setTimeout> | undefined;

  async function copy(text: string, what: string): Promise<void> {
    try {
      await navigator.clipboard.writeText(text);
    } catch {
      // Pages on plain http, and most frames, may not write to the clipboard.
      notice.show("copy-by-hand", {}, text);
      getSelection()?.selectAllChildren(find(root, ".takeaway-notice .detail"));
      return;
    }
    notice.clear();
    confirmation.textContent = `${what} copied`;
    clearTimeout(timer);
    timer = setTimeout(() => confirmation.replaceChildren(), CONFIRMATION_MS);
  }

  onAction(root, "copy", () => copy(code.text, "Code"));
  onAction(root, "download", () => download(code.text, fileName));
  onAction(root, "share", () =>
    toFragment(code.text).then(
      (fragment) => copy(new URL(fragment, page).href, "Link"),
      (error: Error) => notice.show("no-link", {}, error.message),
    ),
  );
}

function download(source: string, fileName: string): void {
  const href = `data:text/x-python;charset=utf-8,${encodeURIComponent(source)}`;
  Object.assign(document.createElement("a"), { href, download: fileName }).click();
}
