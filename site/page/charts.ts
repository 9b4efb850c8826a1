/** Shows the layers of the charts that belong to the box's current parameters. */

import { matches } from "../box/parameters";
import type { Values } from "../box/spec";

export function showLayers(values: Values): void {
  for (const layer of document.querySelectorAll<SVGElement>(".chart [data-when]")) {
    const isCurrent = matches(JSON.parse(layer.dataset.when ?? "{}"), values);
    if (isCurrent) layer.removeAttribute("display");
    else layer.setAttribute("display", "none");
  }
}
