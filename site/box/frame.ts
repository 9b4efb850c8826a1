/** Builds the inside of a `<proof-box>` from the frames, which a page is sent only once. */

import { copyOf, find } from "./dom";
import { type BoxSpec, isSnippet } from "./spec";

export function attachFrame(host: HTMLElement, markup: ParentNode, spec: BoxSpec, controls?: Node) {
  const frames = find<HTMLTemplateElement>(markup, "template.frames").content;
  const root = host.attachShadow({ mode: "open" });
  root.append(copyOf(frames, ".styles"), copyOf(frames, isSnippet(spec) ? ".snippet" : ".full"));
  const box = find(root, ".box");
  box.append(copyOf(frames, ".notices"));
  box.ariaLabel = spec.fileName;
  const field = { value: spec.source, ariaLabel: `Python code of ${spec.fileName}` };
  Object.assign(find(root, "textarea"), field);
  root.querySelector(".file")?.append(spec.fileName);
  if (controls) find(root, ".panel").append(document.importNode(controls, true));
  // A link needs a lesson to open in.
  if (!spec.proof) root.querySelector('[data-action="share"]')?.remove();
  // Room is kept for the longest checked output, wrapped as it will be, so that a run moves nothing.
  const outputs = spec.variants.map(({ output }) => output);
  outputs.sort((one, other) => lineCount(other) - lineCount(one) || other.length - one.length);
  if (!isSnippet(spec)) find(root, ".screen").dataset.room = outputs[0];
  return root;
}

function lineCount(text: string): number {
  return text.split("\n").length;
}
