/** Keeps a box's charts at its parameters. */

import type { Box } from "../box/box";
import { textElement } from "../box/dom";
import { matches, readValues } from "../box/parameters";
import { MAIN_BOX, type Values } from "../box/spec";

export function connectCharts({ spec, code }: Box): void {
  const charts = [...document.querySelectorAll<HTMLElement>(".chart")];
  const defaults = readValues(spec.source, spec.parameters);
  for (const chart of charts.filter(({ dataset }) => (dataset.box ?? MAIN_BOX) === spec.name)) {
    const note = textElement("strong", "", "stand-in");
    (chart.querySelector("figcaption") ?? chart).append(note);
    const follow = () => {
      note.textContent = showLayers(chart, readValues(code.text, spec.parameters), defaults);
    };
    follow();
    code.onChange(follow);
  }
}

/** Only values on offer were drawn. For any other the default stands in, and the result says so. */
function showLayers(chart: Element, values: Values, defaults: Values): string {
  const standIns = new Set<string>();
  for (const layer of chart.querySelectorAll<SVGElement>("[data-when]")) {
    const wanted: Values = JSON.parse(layer.dataset.when ?? "{}");
    const shown = { ...values };
    for (const name of Object.keys(wanted).filter((name) => !values[name])) {
      shown[name] = defaults[name];
      standIns.add(`${name} = ${defaults[name]}`);
    }
    if (matches(wanted, shown)) layer.removeAttribute("display");
    else layer.setAttribute("display", "none");
  }
  if (!standIns.size) return "";
  return ` The chart was not drawn for the code now in the box, so it shows ${[...standIns].join(", ")}.`;
}
