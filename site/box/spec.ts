/** What the generator writes into a box's markup. */

export interface Parameter {
  name: string;
  /** The values on offer, as Python source. */
  literals: string[];
}

/** Each parameter's literal, by name. A parameter that is not set to a value on offer is absent. */
export type Values = Record<string, string | undefined>;

export interface BoxSpec {
  slug: string;
  fileName: string;
  /** Changes whenever the box's source does. */
  digest: string;
  parameters: Parameter[];
  variants: { values: Values; output: string }[];
}
