/** Reads and rewrites the lines `NAME = literal`, however they are spaced or quoted. */

import type { BoxSpec, Parameter, Values } from "./spec";

/** The groups are the text before the literal, the literal, and the spaces after it. */
function assignment(name: string): RegExp {
  const literal = String.raw`(?:"[^"\n]*"|'[^'\n]*'|[^#\s]|[ \t]+(?=[^#\s]))*`;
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

export function withValue(source: string, name: string, literal: string): string {
  const match = lastAssignment(source, name);
  if (!match) return source;
  const [, before = "", written = ""] = match;
  const start = match.index + before.length;
  return source.slice(0, start) + literal + source.slice(start + written.length);
}

export function matches(wanted: Values, values: Values): boolean {
  return Object.entries(wanted).every(([name, literal]) => values[name] === literal);
}

/** The checked output, if `source` is the original with nothing changed but values on offer. */
export function checkedOutput(source: string, original: string, spec: BoxSpec) {
  const withoutValues = (text: string) =>
    spec.parameters
      .reduce((rest, { name }) => rest.replace(assignment(name), name), text)
      .trimEnd();
  if (withoutValues(source) !== withoutValues(original)) return undefined;
  const values = readValues(source, spec.parameters);
  return spec.variants.find((variant) => matches(variant.values, values))?.output;
}

/** A sentence with the values on offer, if line `number` of `source` sets a parameter. */
export function offerOnLine(source: string, number: number, parameters: Parameter[]) {
  const line = source.split("\n")[number - 1]?.trim() ?? "";
  const parameter = parameters.find(({ name }) => isAssigned(line, name));
  return parameter && `${parameter.name} can be one of: ${parameter.literals.join(", ")}`;
}
