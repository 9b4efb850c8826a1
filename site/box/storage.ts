/** A versioned record in localStorage. Where storage is blocked or full, nothing is kept. */

const FORMAT = 1;

export class Saved<Fields extends string> {
  readonly #key: string;
  readonly #fields: Fields[];

  /** The key holds the page's path, since other sites may share this origin. */
  constructor(name: string, fields: Fields[]) {
    this.#key = `proofbox:${location.pathname.replace(/index\.html$/, "")}:${name}`;
    this.#fields = fields;
  }

  read(): Record<Fields, string> | undefined {
    try {
      const record = JSON.parse(localStorage.getItem(this.#key) ?? "{}");
      const isWhole = this.#fields.every((field) => typeof record[field] === "string");
      return record.format === FORMAT && isWhole ? record : undefined;
    } catch {
      return undefined;
    }
  }

  write(record: Record<Fields, string> | undefined): void {
    try {
      if (record) localStorage.setItem(this.#key, JSON.stringify({ format: FORMAT, ...record }));
      else localStorage.removeItem(this.#key);
    } catch {}
  }
}
