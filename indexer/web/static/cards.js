// The cards of the results. Each opens the player at its span.

import { playerAddress } from "./addresses.js";
import { element } from "./common.js";
import { closeUp, picture } from "./pictures.js";
import { query } from "./server.js";
import { clock, isMoment, length, titleOf } from "./wording.js";

const unbroken = (text) => text.replaceAll(" ", "\u00a0");
const when = (start, end) => (isMoment([start, end]) ? clock(start) : `${clock(start)}, ${unbroken(`for ${length(end - start)}`)}`);

// Without a procedure, only the pseudonym tells the operations of one day apart.
const labelOf = (hit) => titleOf({ ...hit, procedure: hit.procedure ?? hit.operation });

function card(hit, href, image, lines, label = labelOf(hit)) {
  const text = [...lines.map((line) => element("div", {}, line)), element("div", { className: "quiet" }, label)];
  if (hit.is_withheld) text.unshift(element("span", { className: "withheld" }, "Withheld"));
  return element("a", { className: "hit", href }, image, element("div", { className: "text" }, ...text));
}

// `then` is the name that the search asked to follow.
export function hitCard(hit, back, then) {
  const { operation, instrument, start_ms, end_ms, first_end_ms = end_ms } = hit;
  const image = picture(`api/operations/${operation}/thumbnail?${query({ start_ms, end_ms: first_end_ms, instrument })}`);
  if (!instrument) return card(hit, playerAddress(operation, 0, { back }), image, [`${operation} · ${unbroken(length(end_ms))}`], titleOf(hit));
  const lines = [`${instrument}${hit.kind ? ` (${hit.kind})` : ""} at ${when(start_ms, first_end_ms)}`];
  if (then) lines.push(`Then ${then} at ${when(hit.then_start_ms, end_ms)}`);
  return card(hit, playerAddress(operation, start_ms, { span: [start_ms, end_ms], back }), image, lines);
}

// For a hit that was found by its look. The player opens on the frame of the card's picture, if the span has it.
export function viewCard(hit, back) {
  const { operation, start_ms, end_ms, view } = hit;
  const at = start_ms <= view.at_ms && view.at_ms < end_ms ? view.at_ms : start_ms;
  const line = `At ${when(start_ms, end_ms)}`;
  return card(hit, playerAddress(operation, at, { span: [start_ms, end_ms], back }), closeUp(view), [line]);
}
