// Corrects one name on the spot, and takes a teaching back.

import { archive } from "./archive.js";
import { button, whileDisabled } from "./common.js";
import { showNotice } from "./messages.js";
import { post } from "./server.js";

// Returns a button that takes back the teaching with that number. With a `warning`, it asks first.
export function undoButton(teaching, { afterwards, warning } = {}) {
  const made = button("Undo", () => whileDisabled([made], async () => {
    if (warning && !confirm(warning)) return;
    made.textContent = "Undoing…";
    await post("teaching/undo", { teaching }).finally(() => (made.textContent = "Undo"));
    await archive.refresh();
    await afterwards?.();
    showNotice("That is undone.");
  }));
  return made;
}

export async function correct(answer, afterUndo) {
  const { teaching, names } = await post("teaching/correct", answer);
  await archive.refresh();
  const what = answer.place.x === null ? "This scene" : "This instrument";
  const text = `${what} ${answer.is_yes ? "now counts" : "will not count"} as ${names[0].name}.`;
  showNotice(text, teaching ? undoButton(teaching, { afterwards: afterUndo }) : "");
}
