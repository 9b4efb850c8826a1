/** What an embedded element shows when it cannot get its box. */

import { textElement } from "../box/dom";

export function showUnavailable(host: Element, cause: string): void {
  if (host.shadowRoot) return;
  const message = textElement("p", `This box could not be loaded. ${cause}`);
  message.role = "alert";
  host.attachShadow({ mode: "open" }).append(message, document.createElement("slot"));
  host.setAttribute("data-state", "error");
}
