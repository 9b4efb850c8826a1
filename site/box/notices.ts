/** A place for one message at a time. The wording and the buttons are in notices.html.jinja. */

import { copyOf, find, onAction } from "./dom";

type Actions = Record<string, () => void>;

export class NoticeSlot {
  readonly #root: ParentNode;
  readonly #slot: HTMLElement;

  constructor(root: ParentNode, selector: string) {
    this.#root = root;
    this.#slot = find(root, selector);
  }

  /** `actions` are the handlers of the notice's buttons. `detail` fills its blank. */
  show(name: string, actions: Actions = {}, detail = ""): void {
    const owner = this.#slot.closest(".box, .tasks") ?? this.#root;
    const notice = copyOf(owner, `template[data-notice="${name}"]`);
    notice.querySelector(".detail")?.append(detail);
    onAction(notice, "dismiss", () => this.clear());
    for (const [action, handle] of Object.entries(actions)) onAction(notice, action, handle);
    this.clear();
    this.#slot.append(notice);
    this.#slot.dataset.shows = name;
  }

  /** Leaves the notice alone if it is showing, so that a screen reader does not repeat it. */
  keep(name: string, actions: Actions = {}): void {
    if (this.#slot.dataset.shows !== name) this.show(name, actions);
  }

  clear(): void {
    // Removing a focused button would send a keyboard user back to the top of the page.
    if (this.#slot.matches(":focus-within")) find(this.#root, ".primary").focus();
    this.#slot.replaceChildren();
    delete this.#slot.dataset.shows;
  }
}
