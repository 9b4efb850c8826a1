/** The earlier versions of a field's code, each with its time and the lines that set it apart. */

import { copyOf, find, onAction } from "./dom";
import type { Draft } from "./shelf";

const PREVIEW_LINES = 3;

type Listed = Draft & { at?: number };

export class VersionList {
  readonly #details: HTMLDetailsElement;
  readonly #originalLines: Set<string>;
  readonly #restore: (draft: Draft) => void;
  #versions: Listed[] = [];

  constructor(root: ParentNode, original: string, restore: (draft: Draft) => void) {
    this.#details = find<HTMLDetailsElement>(root, ".versions");
    this.#originalLines = new Set(original.split("\n"));
    this.#restore = (draft) => {
      this.#details.open = false;
      restore(draft);
      find(root, ".primary").focus();
    };
    // Not at "toggle", which comes only after the empty list has been shown.
    find(this.#details, "summary").addEventListener("click", () => this.#fill());
  }

  show(versions: Listed[]): void {
    this.#versions = versions;
    this.#details.hidden = versions.length === 0;
    find(this.#details, ".count").textContent = `(${versions.length})`;
    if (this.#details.open) this.#fill();
  }

  #fill(): void {
    find(this.#details, "ol").replaceChildren(...this.#versions.map((each) => this.#item(each)));
  }

  #item({ at, text, base, borrowed, passed }: Listed): Node {
    const item = copyOf(this.#details, "template");
    const lines = text.split("\n").filter((line) => line.trim());
    const own = lines.filter((line) => !this.#originalLines.has(line));
    const when = at && new Date(at).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
    if (when) find(item, ".when").textContent = when;
    find(item, ".borrowed").hidden = !borrowed;
    find(item, "pre").textContent = (own.length ? own : lines).slice(0, PREVIEW_LINES).join("\n");
    onAction(item, "restore", () => this.#restore({ text, base, borrowed, passed }));
    return item;
  }
}
