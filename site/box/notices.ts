/** A place for one message at a time. The wording and the buttons are in the box's template. */

import { find, onAction } from "./dom";

export class NoticeSlot {
  readonly #root: ParentNode;
  readonly #slot: HTMLElement;

  constructor(root: ParentNode, selector: string) {
    this.#root = root;
    this.#slot = find(root, selector);
  }

  /** `actions` are the handlers of the notice's buttons. `detail` fills its blank. */
  show(name: string, actions: Record<string, () => void> = {}, detail = ""): void {
    const template = find<HTMLTemplateElement>(this.#root, `template[data-notice="${name}"]`);
    const notice = document.importNode(template.content, true);
    notice.querySelector(".detail")?.append(detail);
    onAction(notice, "dismiss", () => this.clear());
    for (const [action, handle] of Object.entries(actions)) onAction(notice, action, handle);
    this.clear();
    this.#slot.append(notice);
  }

  clear(): void {
    // Removing a focused button would send a keyboard user back to the top of the page.
    if (this.#slot.matches(":focus-within")) find(this.#root, '[data-action="run"]').focus();
    this.#slot.replaceChildren();
  }
}
