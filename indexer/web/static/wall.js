// Teaches one name, in rounds. Each round's candidates are chosen with all the answers so far.

import { archive } from "./archive.js";
import { byId, isForThePage, whileDisabled } from "./common.js";
import { Draft, keyOf } from "./draft.js";
import { showError } from "./messages.js";
import { closeUp } from "./pictures.js";
import { previewAndApply } from "./preview.js";
import { json, Latest, post } from "./server.js";
import { Tiles } from "./tiles.js";
import { counted, paragraph } from "./wording.js";

const MAX_PASSES = 2; // a candidate that is left without an answer this often is not offered again
const HOW_TO_BEGIN = "To add an example, open an operation, and click an instrument's outline or Whole scene.";

export class Wall {
  tab = "to-teach";
  requests = new Latest();
  isOpen = false;
  shownFor = null; // the draft's answers that the tiles on the page belong to

  constructor() {
    this.tiles = new Tiles(byId("candidates"), (view, answer) => {
      this.draft.answer(view, answer);
      this.showCounts();
    });
    byId("rest-yes").onclick = () => this.tiles.answerTheRest("yes");
    byId("rest-no").onclick = () => this.tiles.answerTheRest("no");
    byId("next-round").onclick = () => this.nextRound();
    byId("my-answers").onclick = () => this.showAnswers();
    byId("check").onclick = () => previewAndApply(this.draft);
    addEventListener("keydown", (event) => this.press(event));
    archive.addEventListener("change", () => (this.shownFor = null));
  }

  // Returns whether the wall is as it was left.
  async open(values, kind) {
    const draft = new Draft(values.get("name") ?? "", kind === "scene");
    this.isOpen = true;
    if (this.shownFor === JSON.stringify([draft.key, draft.given])) return true;
    Object.assign(this, { draft, round: 0, passes: new Map(), shownFor: null });
    byId("wall-title").textContent = draft.isScene ? `Which of these show ${draft.name}?` : `Which of these are ${draft.name}?`;
    byId("wall-help").textContent = `Click each picture ${draft.isScene ? "that does" : "whose outlined instrument is one"}.`;
    const first = draft.given.find(({ is_yes }) => is_yes);
    byId("first-example").replaceChildren(first ? closeUp(first) : "");
    byId("candidates").classList.toggle("scenes", draft.isScene);
    this.tiles.show([]);
    const { names, advised } = await json("teaching", { signal: this.requests.next() });
    Object.assign(this, { advised, stored: names.find(({ name }) => name === draft.name) });
    this.showCounts();
    await this.nextRound();
  }

  close() {
    this.isOpen = false;
    this.requests.abort();
    if (this.round) this.shownFor = JSON.stringify([this.draft.key, this.draft.given]);
  }

  showCounts() {
    const { given } = this.draft;
    const ticked = given.filter(({ is_yes }) => is_yes);
    const earlier = this.stored?.examples ?? 0;
    const operations = new Set(ticked.map(({ operation }) => operation)).size;
    const counts = `✓ ${ticked.length} from ${counted(operations, "operation")} · ✗ ${given.length - ticked.length}`;
    byId("counts").textContent = earlier ? `${counts} · ${earlier} taught earlier` : counts;
    Object.assign(byId("enough"), { max: this.advised.examples, value: earlier + ticked.length });
    const missing = this.advised.examples - earlier - ticked.length;
    const isSpread = Math.max(operations, this.stored?.operations ?? 0) >= this.advised.operations;
    const enough = given.length ? "That is enough to check." : "Each further answer helps.";
    const spread = isSpread ? enough : `Tick some from ${this.advised.operations} or more operations.`;
    byId("missing").textContent = missing > 0 ? `Aim for ${missing} more ${missing === 1 ? "tick" : "ticks"}.` : spread;
    byId("check").disabled = byId("my-answers").disabled = !given.length;
    const isReady = given.length > 0 && missing <= 0 && isSpread;
    byId("check").classList.toggle("primary", isReady);
    byId("next-round").classList.toggle("primary", !isReady);
  }

  async nextRound() {
    const { name, isScene, answers } = this.draft;
    const passes = new Map(this.passes);
    for (const tile of [...this.tiles.inState("open"), ...this.tiles.inState("unsure")]) {
      const isUseless = tile.dataset.answer === "unsure" || tile.querySelector('[data-state="missing"]');
      const count = (passes.get(keyOf(tile.view))?.count ?? 0) + (isUseless ? MAX_PASSES : Number(this.tiles.wasSeen(tile)));
      passes.set(keyOf(tile.view), { count, place: tile.view.place });
    }
    const skipped = [...passes.values()].filter(({ count }) => count >= MAX_PASSES).map(({ place }) => place);
    showError(null);
    byId("wall-note").replaceChildren();
    byId("candidates").ariaBusy = byId("candidates").inert = true;
    try {
      const asked = { name, is_scene: isScene, answers, skipped };
      const { candidates } = await whileDisabled([byId("next-round")], () => post("teaching/round", asked, this.requests.next()));
      this.passes = passes;
      this.show(`Round ${++this.round}`, candidates);
      if (!candidates.length) byId("wall-note").append(paragraph(`There is nothing left to ask about. ${HOW_TO_BEGIN}`));
    } catch (error) {
      if (error.status !== 400) throw error;
      byId("wall-note").append(paragraph(error.message));
    } finally {
      byId("candidates").ariaBusy = byId("candidates").inert = false;
    }
  }

  showAnswers() {
    byId("wall-note").replaceChildren();
    this.show("Your answers", this.draft.given.toSorted((a, b) => b.is_yes - a.is_yes));
  }

  show(title, views) {
    byId("round").textContent = title;
    this.tiles.show(views);
    scrollTo(0, 0);
  }

  press(event) {
    if (!this.isOpen || !isForThePage(event)) return;
    const isOnControl = event.target.matches("a, button:not(.face)");
    if (event.key === "Enter" && !isOnControl) byId("next-round").click();
    else if (byId("candidates").inert || !this.tiles.press(event.key.toLowerCase())) return;
    event.preventDefault();
  }
}
