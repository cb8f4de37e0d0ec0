// A rating form's items, as fields to fill in.

import { chip, element } from "./common.js";

const NOT_JUDGED = "none";
const fieldName = (index) => `item-${index}`;

// `chosen` is the score so far: a number, null for "Cannot judge", or undefined.
export function itemField(form, item, index, chosen) {
  const choice = (score, title) => {
    const label = chip("radio", fieldName(index), score ?? NOT_JUDGED, title);
    Object.assign(label.control, { required: true, checked: score === chosen });
    return label;
  };
  const scale = Array.from({ length: form.highest - form.lowest + 1 }, (_, step) => form.lowest + step);
  const anchors = Object.entries(item.anchors).flatMap(([score, words]) => [element("dt", {}, score), element("dd", {}, words)]);
  return element(
    "fieldset",
    { className: "item" },
    element("legend", {}, item.name),
    item.description ? element("p", { className: "quiet" }, item.description) : "",
    element("dl", { className: "quiet" }, ...anchors),
    element("div", { className: "chips" }, ...scale.map((score) => choice(score, `${score}`)), item.optional ? choice(null, "Cannot judge") : ""),
  );
}

// Returns the scores that are chosen, by the item's name.
export function scoresIn(elements, form) {
  const answered = form.items.map(({ name }, index) => [name, elements[fieldName(index)].value]).filter(([, value]) => value);
  return Object.fromEntries(answered.map(([name, value]) => [name, value === NOT_JUDGED ? null : Number(value)]));
}
