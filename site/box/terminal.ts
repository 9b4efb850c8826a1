/** What a terminal would show: a line can be rewritten until it ends, and text can have colours. */

// biome-ignore-start lint/suspicious/noControlCharactersInRegex: they are the subject
const TOKEN = /\x1b\[([\d;?]*)([@-~])|\x1b\][^\x07\x1b\n]*(?:\x07|\x1b\\)|\x1b\(?.|./gsu;
const UNFINISHED_CODE = /\x1b(\[[\d;?]{0,40})?$/;
// biome-ignore-end lint/suspicious/noControlCharactersInRegex: they are the subject
const EMPHASES = ["", "bold", "faint", "italic", "underline"];
const WIDEST_JUMP = 200;

/** `style` is a list of the classes in styles/printed.css. */
export interface Styled {
  text: string;
  style: string;
}

export class Terminal {
  #ended: Styled[] = [];
  #line: Styled[] = [];
  #column = 0;
  #wasCleared = false;
  #styles: Record<string, string> = {};
  #style = "";
  #held = "";

  write(text: string, stream: "stdout" | "stderr"): void {
    const all = this.#held + text;
    this.#held = UNFINISHED_CODE.exec(all)?.[0] ?? "";
    const complete = all.slice(0, all.length - this.#held.length);
    for (const [token, numbers = "", command] of complete.matchAll(TOKEN)) {
      if (command) this.#obey(command, numbers.split(";").map(Number));
      else if (token === "\n") this.endLine("\n");
      else if (token === "\r") this.#column = 0;
      else if (token === "\b") this.#column = Math.max(0, this.#column - 1);
      else if (token >= " " || token === "\t") {
        const style = this.#style || (stream === "stderr" ? stream : "");
        this.#line[this.#column++] = { text: token, style };
      }
    }
  }

  endLine(ending: string): void {
    for (const cell of this.#line) join(this.#ended, cell);
    if (ending) join(this.#ended, { text: ending, style: "" });
    this.#line = [];
    this.#column = 0;
  }

  /** The lines that have ended since the last call, and the one that may still change. */
  take(): { wasCleared: boolean; ended: Styled[]; line: Styled[] } {
    const taken = { wasCleared: this.#wasCleared, ended: this.#ended, line: [] };
    for (const cell of this.#line) join(taken.line, cell);
    this.#ended = [];
    this.#wasCleared = false;
    return taken;
  }

  #obey(command: string, numbers: number[]): void {
    const [first = 0] = numbers;
    if (command === "m") this.#restyle(numbers);
    if (command === "G") this.#column = Math.min(Math.max(first - 1, 0), WIDEST_JUMP);
    if (command === "K" && first !== 1) this.#line.splice(first ? 0 : this.#column);
    if (command === "J" && first >= 2) {
      [this.#ended, this.#line, this.#column, this.#wasCleared] = [[], [], 0, true];
    }
  }

  #restyle(codes: number[]): void {
    for (let code = codes.shift(); code !== undefined; code = codes.shift()) {
      const [tens, units] = [Math.floor(code / 10), code % 10];
      const layer = { 3: "ink", 9: "ink", 4: "wash", 10: "wash" }[tens];
      if (code === 0) this.#styles = {};
      else if (layer && units === 9) delete this.#styles[layer];
      else if (layer) this.#styles[layer] = `${layer}-${units === 8 ? nearest(codes) : units}`;
      else if (tens === 0) this.#styles[Math.max(units, 2)] = EMPHASES[units] ?? "";
      else if (tens === 2) delete this.#styles[units];
    }
    this.#style = Object.values(this.#styles).join(" ").trim();
  }
}

/** A cell that was jumped over is a space. */
function join(runs: Styled[], { text, style }: Styled = { text: " ", style: "" }): void {
  const last = runs.at(-1);
  if (last?.style === style) last.text += text;
  else runs.push({ text, style });
}

/** Takes a colour of the 256 or the 16 million, and gives the nearest of the theme's eight. */
function nearest(codes: number[]): number {
  const isIndexed = codes.shift() === 5;
  const [index = 0] = codes;
  const taken = codes.splice(0, isIndexed ? 1 : 3);
  if (isIndexed && (index < 16 || index > 231)) return index < 16 ? index % 8 : 7;
  const levels = isIndexed ? [36, 6, 1].map((step) => Math.floor((index - 16) / step) % 6) : taken;
  const half = Math.max(...levels) / 2;
  return levels.reduce((sum, level, bit) => sum + (level > half ? 2 ** bit : 0), 0);
}
