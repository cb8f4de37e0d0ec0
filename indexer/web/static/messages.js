// The page's two messages: an error, and a notice of what was just done.

import { button, byId, element } from "./common.js";
import { paragraph } from "./wording.js";

let retry = null;

export function explanationOf(error) {
  // This is how `fetch` reports a lost connection.
  return paragraph(error instanceof TypeError ? "The server does not answer. Is `indexer serve` running?" : error.message);
}

// Shows the error, or with null takes it away. `again` is offered if another attempt can help.
export function showError(error, again = null) {
  if (error?.name === "AbortError") return;
  const isFinal = error?.status >= 400 && error.status < 500;
  retry = isFinal ? null : again;
  byId("error").hidden = !error;
  byId("error").replaceChildren(error ? explanationOf(error) : "", retry ? button("Try again", retry) : "");
}

export function showNotice(text, ...buttons) {
  byId("notice").hidden = !text;
  byId("notice").replaceChildren(element("p", {}, text ?? ""), ...buttons, button("×", () => showNotice(null), { ariaLabel: "Close" }));
}

// A notice covers a part of the header, and could be taken for the result of the next action. One that offers an Undo stays.
addEventListener("pointerdown", ({ target }) => {
  if (!byId("notice").contains(target) && byId("notice").querySelectorAll("button").length === 1) byId("notice").hidden = true;
});
addEventListener("online", () => retry?.());
addEventListener("unhandledrejection", (event) => {
  event.preventDefault();
  showError(event.reason);
});
