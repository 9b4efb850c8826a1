/** What the generator writes into a lesson's markup. See publish/specs.py. */

export const MAIN_BOX = "box";

export interface Parameter {
  name: string;
  /** The values on offer, as Python source. */
  literals: string[];
}

/** Each parameter's literal, by name. A parameter that is not set to a value on offer is absent. */
export type Values = Record<string, string | undefined>;

/** What a box's output was held against, beyond being the same in both Pythons. */
export type Proof = "rebuild" | "output" | "none";

export interface BoxSpec {
  name: string;
  /** Drafts and links know the box by this, which stays when the author inserts another. */
  key: string;
  fileName: string;
  source: string;
  /** Changes whenever the source does. */
  digest: string;
  /** Absent for code that the build never saw. */
  proof?: Proof;
  /** The boxes that run first, unheard. */
  after: string[];
  raises: boolean;
  parameters: Parameter[];
  variants: { values: Values; output: string }[];
  /** Of `source`, if the build made any. */
  bytecode?: string | null;
}

export interface LessonSpec {
  slug: string;
  /** The opening of each box and written task, by its key. */
  openings: Record<string, string>;
}

export function isSnippet({ proof }: BoxSpec): boolean {
  return proof !== "rebuild";
}
