/** Reads and rewrites the lines `NAME = literal`, however they are spaced or quoted. */

import type { BoxSpec, Parameter, Values } from "./spec";

/** The groups are the text before the literal, the literal, and the spaces after it. */
function assignment(name: string): RegExp {
  const literal = String.raw`(?:"[^"\n]*"|'[^'\n]*'|[^#;\s]|[ \t]+(?=[^#;\s]))*`;
  return new RegExp(String.raw`^(${name}[ \t]*=(?!=)[ \t]*)(${literal})([ \t]*)`, "gm");
}

/** When a name is set twice, the later line is the one that counts. */
function lastAssignment(source: string, name: string) {
  return [...source.matchAll(assignment(name))].at(-1);
}

/** The same text for all spellings of one value. 1 and 1.0 print differently, so they differ. */
function meaning(literal: string): string {
  const quoted = /^[ru]?("""|'''|"|')([^\\]*)\1$/i.exec(literal);
  if (quoted) return `text ${quoted[2]}`;
  const isFloat = /^-?(\d+\.\d*|\.\d+|\d+(?=e))(e[-+]?\d+)?$/i.test(literal);
  return isFloat ? `float ${Number(literal)}` : literal;
}

export function isAssigned(source: string, name: string): boolean {
  return assignment(name).test(source);
}

export function readValues(source: string, parameters: Parameter[]): Values {
  const offered = ({ name, literals }: Parameter) => {
    const written = meaning(lastAssignment(source, name)?.[2] ?? "");
    return [name, literals.find((literal) => meaning(literal) === written)];
  };
  return Object.fromEntries(parameters.map(offered));
}

/** The values on offer in `source` that the author's code does not have. */
export function changedValues(source: string, box: Pick<BoxSpec, "source" | "parameters">): Values {
  const defaults = readValues(box.source, box.parameters);
  const values = Object.entries(readValues(source, box.parameters));
  return Object.fromEntries(values.filter(([name, literal]) => literal !== defaults[name]));
}

/** Sets each parameter that `values` has an offered value for. */
export function withValues(source: string, values: Values, parameters: Parameter[]): string {
  return parameters.reduce((text, { name, literals }) => {
    const literal = literals.find((offered) => offered === values[name]);
    const match = lastAssignment(text, name);
    if (!match || !literal) return text;
    const [, before = "", written = ""] = match;
    const start = match.index + before.length;
    return text.slice(0, start) + literal + text.slice(start + written.length);
  }, source);
}

/** The same text for all sources that differ only in values on offer. */
export function withoutValues(source: string, parameters: Parameter[]): string {
  const blank = (text: string, parameter: Parameter) => {
    const { name } = parameter;
    const match = lastAssignment(text, name);
    if (!match || !readValues(text, [parameter])[name]) return text;
    return `${text.slice(0, match.index)}\0${name}${text.slice(match.index + match[0].length)}`;
  };
  return parameters.reduce(blank, source);
}

export function matches(wanted: Values, values: Values): boolean {
  return Object.entries(wanted).every(([name, literal]) => values[name] === literal);
}

/** The checked output, if `source` is the original with nothing changed but values on offer. */
export function checkedOutput(source: string, spec: BoxSpec): string | undefined {
  const plain = (text: string) => withoutValues(text, spec.parameters).trimEnd();
  if (plain(source) !== plain(spec.source)) return undefined;
  const values = readValues(source, spec.parameters);
  return spec.variants.find((variant) => matches(variant.values, values))?.output;
}

/** A sentence with the values on offer, if line `number` of `source` sets a parameter. */
export function offerOnLine(source: string, number: number, parameters: Parameter[]) {
  const line = source.split("\n")[number - 1]?.trim() ?? "";
  const parameter = parameters.find(({ name }) => isAssigned(line, name));
  return parameter && `${parameter.name} can be one of: ${parameter.literals.join(", ")}`;
}
