// The panel beside the player in which a user rates the operation, or a stretch of it.

import { button, byId, element, whileDisabled } from "./common.js";
import { explanationOf, showNotice } from "./messages.js";
import { itemField, scoresIn } from "./rating-form.js";
import { agreementTables, ratingTables } from "./rating-results.js";
import { json, Latest, post } from "./server.js";
import { user } from "./user.js";
import { clock, counted } from "./wording.js";

const WHOLE = "";
const keyOf = (span) => span?.join("-") ?? WHOLE;
const spanOf = (key) => (key === WHOLE ? null : key.split("-").map(Number));
const option = (value, title) => element("option", { value }, title);

export class RatingPanel {
  panel = byId("rating");
  form = byId("rating-form");
  requests = new Latest();
  answer = null; // the server's forms, ratings and stretches

  constructor(player) {
    this.player = player;
    byId("rate").onclick = () => this.toggle(this.panel.hidden);
    byId("rating-close").onclick = () => this.toggle(false);
    byId("rating-agreement").ontoggle = ({ target }) => target.open && this.trying(() => this.showAgreement());
    this.form.onchange = this.form.elements.comment.oninput = (event) => this.changed(event);
    this.form.onsubmit = (event) => {
      event.preventDefault();
      return whileDisabled([byId("rating-save")], () => this.trying(() => this.save()));
    };
    this.panel.onkeydown = (event) => {
      const isScore = event.target.type === "radio";
      if (isScore && event.key === "Enter") event.preventDefault(); // only the button saves
      // Of the player's keys, only Space works here, on a score that is already chosen.
      if (!(isScore && event.target.checked && event.key === " ")) event.stopPropagation();
    };
  }

  get path() {
    return `operations/${this.operation}/ratings`;
  }

  // What is filled in but not saved outlives a reload, until the browser's tab is closed.
  get draftKey() {
    return `rating ${user.name} ${this.operation}`;
  }

  get chosenForm() {
    return this.answer.forms.find(({ name }) => name === this.draft.form) ?? this.answer.forms[0];
  }

  open(operation) {
    this.operation = operation;
    const stored = JSON.parse(sessionStorage.getItem(this.draftKey));
    this.draft = stored ?? { form: localStorage.getItem("rating form"), stretch: WHOLE, scores: {}, comment: "" };
    if (stored || !this.panel.hidden) this.toggle(true);
  }

  close() {
    this.requests.abort();
    this.panel.hidden = this.form.hidden = true;
    this.answer = this.operation = null;
    byId("rate").ariaExpanded = byId("rating-agreement").open = false;
    byId("rating-results").replaceChildren();
  }

  async toggle(isShown) {
    this.panel.hidden = !isShown;
    byId("rate").ariaExpanded = isShown;
    if (!isShown) return byId("rate").focus();
    if (!this.operation) return; // the player is still loading it, and then calls `open`
    await this.trying(() => this.load());
    byId("rating-title").focus();
  }

  // Shows an error in the panel, where the rater is looking.
  async trying(work) {
    byId("rating-error").replaceChildren();
    try {
      await work();
    } catch (error) {
      if (error.name === "AbortError") return;
      // The form may have changed, or an earlier attempt may have been saved after all.
      if (error.status === 400 && this.answer) await this.load().catch(() => {});
      byId("rating-error").replaceChildren(explanationOf(error));
      byId("rating-error").scrollIntoView({ block: "nearest" });
    }
  }

  async load() {
    this.show(await json(this.path, { signal: this.requests.next() }));
  }

  show(answer) {
    this.answer = answer;
    const form = this.chosenForm;
    const { elements } = this.form;
    elements.form.replaceChildren(...answer.forms.map(({ name }) => option(name, name)));
    elements.form.value = form.name;
    elements.comment.value = this.draft.comment;
    this.listStretches();
    const isDone = answer.ratings.some((rating) => rating.rater === user.name && rating.form === form.name
      && this.draft.stretch === (rating.whole_operation ? WHOLE : keyOf([rating.start_ms, rating.end_ms])));
    byId("rating-done").hidden = !isDone;
    byId("rating-fields").hidden = byId("rating-fields").disabled = isDone;
    byId("rating-about").textContent = `${form.title ? `${form.title}. ` : ""}${form.lowest} is the worst score, and ${form.highest} the best.`;
    byId("rating-items").replaceChildren(...form.items.map((item, index) => itemField(form, item, index, this.draft.scores[form.name]?.[item.name])));
    byId("rating-source").textContent = form.source;
    byId("rating-blind").textContent = answer.is_blind
      ? "You see the others' scores after you save. A saved rating cannot be changed, only withdrawn."
      : "You have been shown this operation's surgeon or scores. So a new rating is marked as not blind, and does not count for the agreement.";
    this.form.hidden = false;
    this.showResults();
  }

  // Offers the player's stretch too. The rater's choice stays, because a click on the timeline changes that stretch.
  listStretches() {
    if (!this.answer) return;
    const titles = new Map([[WHOLE, "Whole operation"]]);
    const offer = (span, name) => span && !titles.has(keyOf(span)) && titles.set(keyOf(span), `${clock(span[0])} to ${clock(span[1])}, ${name}`);
    for (const { span, name } of this.answer.stretches) offer(span, name || "rated before");
    offer(this.player.span, "chosen on the timeline");
    offer(spanOf(this.draft.stretch), "chosen earlier");
    this.form.elements.stretch.replaceChildren(...[...titles].map(([key, title]) => option(key, title)));
    this.form.elements.stretch.value = this.draft.stretch;
  }

  showResults() {
    const { ratings, hidden } = this.answer;
    const withdraw = (rating) => confirm("Withdraw your rating? If you have seen others' scores, a new one is not blind.")
      && this.trying(() => post("ratings/withdraw", { rating_id: rating.rating_id }).then(() => this.load()));
    const reveal = () => confirm("Show all ratings of this operation? Ratings that you give it afterwards are not blind.")
      && this.trying(async () => this.show(await post(`${this.path}/reveal`, {}, this.requests.next())));
    byId("rating-results").replaceChildren(
      ...ratingTables(ratings, withdraw),
      hidden ? element("p", { className: "quiet" }, `Hidden until you have rated the same: ${counted(hidden, "rating")} by others.`) : "",
      hidden && user.may("surgeons") ? button("Show them without rating", reveal) : "",
    );
  }

  async showAgreement() {
    byId("rating-icc").replaceChildren(element("p", { className: "quiet" }, "Calculating…"));
    byId("rating-icc").replaceChildren(...agreementTables(await json("ratings/agreement")));
  }

  changed({ target }) {
    const { elements } = this.form;
    this.draft.scores[this.chosenForm.name] = scoresIn(elements, this.chosenForm);
    Object.assign(this.draft, { form: elements.form.value, stretch: elements.stretch.value, comment: elements.comment.value });
    if (target.tagName !== "SELECT") return sessionStorage.setItem(this.draftKey, JSON.stringify(this.draft));
    if (sessionStorage.getItem(this.draftKey)) sessionStorage.setItem(this.draftKey, JSON.stringify(this.draft));
    localStorage.setItem("rating form", this.draft.form);
    this.show(this.answer);
    if (target === elements.stretch) return this.player.jump(spanOf(target.value));
  }

  async save() {
    const { chosenForm: form, draft, draftKey } = this;
    const [start_ms, end_ms] = spanOf(draft.stretch) ?? [];
    const filled = { form: form.name, sha256: form.sha256, scores: scoresIn(this.form.elements, form), comment: draft.comment };
    const answer = await post(this.path, { ...filled, start_ms, end_ms }, this.requests.next());
    sessionStorage.removeItem(draftKey);
    this.draft = { ...draft, scores: {}, comment: "" };
    byId("rating-agreement").open = false;
    this.show(answer);
    byId("rating-title").focus();
    showNotice("Your rating is saved.");
  }
}
