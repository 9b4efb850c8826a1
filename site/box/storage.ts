/** JSON in the browser's storage. What that refuses, blocked or full, lasts as long as the page. */

class Store {
  readonly #area: () => Storage;
  readonly #refused = new Map<string, string>();

  constructor(area: () => Storage) {
    this.#area = area;
  }

  get hasRefused(): boolean {
    return this.#refused.size > 0;
  }

  keys(prefix: string): string[] {
    const kept = attempt(() => Object.keys(this.#area())) ?? [];
    return [...new Set([...kept, ...this.#refused.keys()])].filter((key) => key.startsWith(prefix));
  }

  /** Anything may be stored there, so the caller checks the fields that it relies on. */
  read<Value>(key: string): Partial<Value> | undefined {
    const text = this.#refused.get(key) ?? attempt(() => this.#area().getItem(key));
    return attempt(() => JSON.parse(text ?? "")) ?? undefined;
  }

  write(key: string, value: object): void {
    const text = JSON.stringify(value);
    try {
      this.#area().setItem(key, text);
      this.#refused.delete(key);
    } catch {
      this.#refused.set(key, text);
    }
  }

  remove(key: string): void {
    this.#refused.delete(key);
    attempt(() => this.#area().removeItem(key));
  }
}

function attempt<Result>(act: () => Result): Result | undefined {
  try {
    return act();
  } catch {
    return undefined;
  }
}

export const allTabs = new Store(() => localStorage);
export const thisTab = new Store(() => sessionStorage);
