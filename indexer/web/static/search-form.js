// The search form. A question is an object with the values of its fields.

import { archive } from "./archive.js";
import { caseFields } from "./case-filters.js";
import { byId, chip, element } from "./common.js";
import { query } from "./server.js";
import { paragraph } from "./wording.js";

const PHONE = "(max-width: 44rem)";
const MAX_MARK_CHIPS = 12; // the most frequent names; the others can be typed

export class SearchForm {
  form = byId("question");

  constructor(onQuestion) {
    this.form.onchange = this.form.onsubmit = (event) => {
      event.preventDefault();
      // A date that is half typed is no question yet.
      if (!this.form.checkValidity()) return;
      if (event.target.name === "instrument") byId("typed").value = "";
      if (event.target.id === "typed") this.check(null);
      this.showFieldsFor(this.question);
      onQuestion(this.question);
    };
    byId("all-filters").open = !matchMedia(PHONE).matches; // they would fill a phone's screen
    archive.addEventListener("change", () => this.listNames());
  }

  get question() {
    const values = Object.fromEntries(new FormData(this.form));
    return Object.fromEntries(query({ ...values, instrument: byId("typed").value.trim() || values.instrument }));
  }

  set question(question) {
    for (const field of this.form.querySelectorAll("[name]:not([type=radio])")) field.value = question[field.name] ?? "";
    byId("typed").value = this.check(question.instrument ?? "") ? "" : question.instrument;
    if (Object.keys(question).some((name) => !["instrument", "like"].includes(name))) byId("all-filters").open = true;
    this.showFieldsFor(question);
  }

  // Checks the chip with that name, and tells whether there is one.
  check(name) {
    const radios = [...byId("instruments").querySelectorAll("input")];
    for (const radio of radios) radio.checked = radio.value === name;
    return radios.some((radio) => radio.checked);
  }

  showFieldsFor({ instrument, like, then }) {
    byId("by-name").hidden = Boolean(like);
    byId("refinements").disabled = !instrument && !like;
    this.form.within_seconds.parentElement.hidden = !then;
  }

  listNames() {
    const { question } = this;
    const taught = [...archive.instruments, ...archive.scenes];
    const isNew = (name) => !taught.some((other) => other.name.toLowerCase() === name);
    const marks = archive.marks.filter(isNew).slice(0, MAX_MARK_CHIPS).map((name) => ({ name, known: true, isMark: true }));
    const names = [...taught, ...marks].toSorted((a, b) => b.known - a.known);
    const chips = names.map(({ name, colour, known, isMark }) => {
      const made = chip("radio", "instrument", name, name, known && colour);
      if (isMark) made.firstChild.after(element("span", { className: "flag", title: "A mark" }));
      return known ? made : Object.assign(made, { className: "chip unknown", title: "The model cannot recognise this one." });
    });
    byId("instruments").replaceChildren(chip("radio", "instrument", "", "All operations"), ...chips);
    byId("procedures").replaceChildren(...archive.procedures.map((name) => new Option(name)));
    for (const select of this.form.querySelectorAll("#refinements select")) {
      select.replaceChildren(new Option("–", ""), ...names.filter(({ known }) => known).map(({ name }) => new Option(name)));
    }
    byId("case-fields").replaceChildren(...caseFields());
    byId("upgrades").hidden = !archive.upgrades.length;
    byId("offers").replaceChildren(...archive.upgrades.map(paragraph));
    this.question = question;
  }
}
