/** Finds what a text has that the one before it did not. */

/** Beyond this many pairs of lines or words, comparing would delay the output. */
const MOST_PAIRS = 1_000_000;

export interface Piece {
  text: string;
  changed: boolean;
}

/** The one stretch of `before` that has to be replaced to give `after`, and what replaces it. */
export function differingSpan(before: string, after: string) {
  const shortest = Math.min(before.length, after.length);
  let from = 0;
  while (from < shortest && before[from] === after[from]) from++;
  let kept = 0;
  while (kept < shortest - from && before.at(-1 - kept) === after.at(-1 - kept)) kept++;
  return { from, to: before.length - kept, insert: after.slice(from, after.length - kept) };
}

/** Splits `after` into pieces. Whole lines are matched first, then words in the lines between. */
export function changes(before: string, after: string): Piece[] {
  const oldLines = before.split(/^/m);
  const newLines = after.split(/^/m);
  const shared = sharedItems(oldLines, newLines);
  if (!shared) return [{ text: after, changed: false }];
  shared.push([oldLines.length, newLines.length]);
  let [oldStart, newStart] = [0, 0];
  return shared.flatMap(([oldEnd, newEnd]) => {
    const oldText = oldLines.slice(oldStart, oldEnd).join("");
    const newText = newLines.slice(newStart, newEnd).join("");
    [oldStart, newStart] = [oldEnd + 1, newEnd + 1];
    return [...changedWords(oldText, newText), { text: newLines[newEnd] ?? "", changed: false }];
  });
}

function changedWords(before: string, after: string): Piece[] {
  const words = (text: string) => text.match(/\S+/g) ?? [];
  const shared = sharedItems(words(before), words(after));
  if (!shared) return [{ text: after, changed: false }];
  const kept = new Set(shared.map(([, index]) => index));
  // Splitting on a group puts word n at index 2n + 1, between its spaces.
  const parts = after.split(/(\S+)/);
  const isNew = (at: number) => at % 2 === 1 && at < parts.length && !kept.has((at - 1) / 2);
  return parts.map((text, at) => {
    const joinsNewWords = text === " " && isNew(at - 1) && isNew(at + 1);
    return { text, changed: isNew(at) || joinsNewWords };
  });
}

/** The index pairs of a longest common subsequence, or nothing if the lists are too long. */
function sharedItems(first: string[], second: string[]): [number, number][] | undefined {
  const width = second.length + 1;
  if ((first.length + 1) * width > MOST_PAIRS) return undefined;
  const lengths = new Uint16Array((first.length + 1) * width);
  const from = (i: number, j: number) => lengths[i * width + j] ?? 0;
  for (let i = first.length - 1; i >= 0; i--) {
    for (let j = second.length - 1; j >= 0; j--) {
      lengths[i * width + j] =
        first[i] === second[j] ? from(i + 1, j + 1) + 1 : Math.max(from(i + 1, j), from(i, j + 1));
    }
  }
  const pairs: [number, number][] = [];
  for (let i = 0, j = 0; i < first.length && j < second.length; ) {
    if (first[i] === second[j]) pairs.push([i++, j++]);
    else if (from(i + 1, j) >= from(i, j + 1)) i++;
    else j++;
  }
  return pairs;
}
