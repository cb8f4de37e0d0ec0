// Two operations side by side: a small player for each, and their figures.

import { compareAddress, playerAddress } from "./addresses.js";
import { button, byId, element, link, tableRow } from "./common.js";
import { draw } from "./drawing.js";
import { showError } from "./messages.js";
import { Playback } from "./playback.js";
import { json, Latest, query } from "./server.js";
import { clock, titleOf } from "./wording.js";

const SIDES = ["first", "second"];
const LETTERS = ["A", "B"];

// One operation's picture and controls. It keeps within the stretch that is compared.
class Side {
  constructor(operation, letter, chooser, onChange) {
    const { start_ms, end_ms } = operation;
    Object.assign(this, { operation, onChange });
    this.playback = new Playback(operation, {
      options: () => ({ speed: Number(byId("compare-speed").value), unredacted: false }),
      onFrame: () => this.showFrame(),
      onRest: () => this.showState(),
    });
    this.canvas = element("canvas", { width: 640, height: 360 });
    this.toggle = button("Play", () => this.setPlaying(!this.playback.isPlaying), { ariaLabel: `Play or pause ${letter}` });
    this.slider = element("input", { type: "range", min: start_ms, max: end_ms - 1, value: start_ms, ariaLabel: `Time in ${letter}` });
    this.slider.oninput = () => (this.isDragged = true);
    this.slider.onchange = () => this.jump(Number(this.slider.value));
    this.time = element("output");
    this.open = link("Open", "", { title: "Open this moment in the player" });
    this.element = element(
      "section",
      { className: "side" },
      element("label", { className: "bar" }, element("strong", {}, letter), chooser),
      element("div", { className: "screen" }, this.canvas),
      element("div", { className: "bar" }, this.toggle, this.slider, this.time, this.open),
    );
  }

  jump(ms) {
    this.isDragged = false;
    return this.playback.show(ms).catch(showError);
  }

  get isAtEnd() {
    return this.playback.frame?.until_ms >= this.operation.end_ms;
  }

  setPlaying(isWanted) {
    this.playback.stop();
    if (isWanted) {
      if (this.isAtEnd) this.playback.at = this.operation.start_ms;
      this.playback.frame = null;
      this.playback.play().catch(showError);
    }
    this.showState();
  }

  showFrame() {
    draw(this.canvas, this.playback.frame, byId("compare-masks").checked);
    this.canvas.dataset.frame = `${this.playback.frame.video_id}/${this.playback.frame.frame_index}`;
    if (this.isAtEnd && this.playback.isPlaying) this.playback.stop();
    this.showState();
  }

  showState() {
    const { at, isPlaying } = this.playback;
    if (!this.isDragged) this.slider.value = at;
    this.time.value = `${clock(at)} / ${clock(this.operation.end_ms)}`;
    this.toggle.textContent = isPlaying ? "Pause" : "Play";
    this.open.href = playerAddress(this.operation.operation, at, { back: location.hash });
    this.onChange();
  }
}

function figureRow({ label, unit, meaning, direction, cells }) {
  const name = element("div", {}, label, element("div", { className: "quiet" }, unit));
  const values = cells.map(({ text, why_missing }) => text ?? element("span", { className: "quiet" }, why_missing));
  return tableRow("td", [name, ...values, element("span", { className: "quiet" }, `${meaning} ${direction}`)]);
}

export class Compare {
  tab = "to-progress";
  requests = new Latest();
  sides = [];

  constructor() {
    byId("compare-play").onclick = () => {
      const isWanted = !this.isPlaying;
      for (const side of this.sides) side.setPlaying(isWanted);
    };
    byId("compare-speed").onchange = byId("compare-masks").onchange = () => {
      for (const side of this.sides) side.jump(side.playback.at);
    };
    byId("compare-interval").onchange = ({ target }) => (location.hash = compareAddress({ ...this.asked, interval: target.value }));
  }

  get isPlaying() {
    return this.sides.some((side) => side.playback.isPlaying);
  }

  async open(values) {
    byId("compare").hidden = true;
    const answer = await json(`compare?${query(Object.fromEntries(values))}`, { signal: this.requests.next() });
    const [first, second] = answer.sides.map(({ operation }) => operation);
    this.asked = { first, second, interval: values.get("interval") };
    history.replaceState(null, "", compareAddress(this.asked));
    const showButton = () => (byId("compare-play").textContent = this.isPlaying ? "Pause both" : "Play both");
    this.sides = answer.sides.map((side, index) => new Side(side, LETTERS[index], this.chooser(answer, index), showButton));
    byId("compare-sides").replaceChildren(...this.sides.map((side) => side.element));
    byId("compare-interval").replaceChildren(...answer.intervals.map((name, index) => new Option(name, index ? name : "")));
    byId("compare-interval").value = this.asked.interval ?? "";
    byId("compare-caveats").replaceChildren(...answer.caveats.map((line) => element("p", {}, line)));
    byId("compare-figures").replaceChildren(tableRow("th", ["", ...LETTERS, ""]), ...answer.rows.map(figureRow));
    byId("compare").hidden = false;
    await Promise.all(this.sides.map((side) => side.jump(side.operation.start_ms)));
  }

  // Another operation may not have the interval, so choosing one compares whole operations again.
  chooser({ sides, choices }, index) {
    const listed = choices.some(({ operation }) => operation === sides[index].operation) ? choices : [sides[index], ...choices];
    const options = listed.map((one) => new Option(`${titleOf(one)} · ${one.operation}`, one.operation));
    const select = element("select", {}, ...options);
    select.value = sides[index].operation;
    select.onchange = () => (location.hash = compareAddress({ ...this.asked, [SIDES[index]]: select.value, interval: null }));
    return select;
  }

  close() {
    this.requests.abort();
    for (const side of this.sides) side.playback.stop();
    this.sides = [];
  }
}
