// The Teach page: how to begin, what has been taught, and the last change.

import { searchAddress, wallAddress } from "./addresses.js";
import { archive } from "./archive.js";
import { button, byId, dot, element, link } from "./common.js";
import { undoButton } from "./corrections.js";
import { Draft } from "./draft.js";
import { previewAndApply } from "./preview.js";
import { json, Latest } from "./server.js";
import { counted, percent } from "./wording.js";

function nameRow(taught) {
  const { name, kind, examples, counter_examples, operations } = taught;
  const title = element("a", { href: searchAddress({ instrument: name }) }, name);
  const counts = `✓ ${examples} from ${counted(operations, "operation")} · ✗ ${counter_examples}${taught.has_too_few ? " · too few" : ""}`;
  const estimates = ["precision", "recall"].filter((key) => taught[key] !== null).map((key) => `${percent(taught[key])} ${key}`);
  return element(
    "div",
    { className: "panel bar" },
    element("p", {}, title, element("span", { className: "quiet" }, ` ${kind}`)),
    element("p", {}, counts),
    element("p", {}, estimates.join(" · ") || "No estimate yet"),
    link("Improve", wallAddress(name, kind === "scene")),
  );
}

export class Taught {
  tab = "to-teach";
  requests = new Latest();

  constructor() {
    archive.addEventListener("change", () => {
      const known = archive.instruments.filter(({ name, known }) => known && name !== "Other");
      byId("known").replaceChildren(...known.map(({ name, colour }) => element("a", { className: "chip", href: wallAddress(name, false) }, dot(colour), name)));
      if (this.isOpen) this.open();
    });
  }

  async open() {
    this.isOpen = true;
    this.listDrafts();
    const { names, last } = await json("teaching", { signal: this.requests.next() });
    const rows = names.filter(({ name }) => name !== "Other").map(nameRow);
    byId("taught-names").replaceChildren(...rows);
    byId("so-far").hidden = !last;
    if (last) this.showLast(last);
  }

  close() {
    this.isOpen = false;
    this.requests.abort();
  }

  listDrafts() {
    const discard = (draft) => {
      if (confirm(`Discard your answers about ${draft.name}?`)) draft.discard();
      this.listDrafts();
    };
    byId("drafts").replaceChildren(...Draft.all().map((draft) => element(
      "div",
      { className: "panel bar" },
      element("p", {}, `${draft.name}: ${counted(draft.given.length, "answer")}, not applied yet.`),
      link("Continue", wallAddress(draft.name, draft.isScene), { className: "button primary" }),
      button("Discard", () => discard(draft)),
    )));
  }

  showLast({ teaching, action, examples, names }) {
    const isCorrection = action === "correct";
    const about = examples ? `${counted(examples, "answer")} about ${names.join(" and ")}` : "learning from corrections";
    const learn = button("Learn from the corrections", () => previewAndApply(null));
    byId("last").replaceChildren(
      element("p", {}, `The last ${isCorrection ? "correction" : "teaching"} is number ${teaching}: ${about}.`),
      isCorrection ? learn : "",
      undoButton(teaching, { warning: examples > 1 && `Undoing it deletes its ${about}. Undo it?` }),
    );
  }
}
