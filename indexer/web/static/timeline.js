// The timeline under the player: a lane for each instrument, scene and mark's name, the chosen span, and the playhead.

import { button, byId, dot, element } from "./common.js";
import { clock, timesOf } from "./wording.js";

const MIN_DRAG_PIXELS = 5;
const DRAG_STEP_MS = 100;
const MIN_SHOWN_MS = 4000;
const ZOOM_STEP = 3;
const within = (value, low, high) => Math.min(Math.max(value, low), high);

export class Timeline {
  at = 0;

  // `onSpan` is called with a bar's span, and `onTime` with the time of any other click.
  // `onDrag` is called with the span that was dragged over.
  constructor({ timeline, duration_ms }, { onSpan, onTime, onDrag }) {
    Object.assign(this, { duration_ms, onSpan, onTime, onDrag });
    const rows = timeline.flatMap(({ name, colour, spans }) => [
      this.label(name, dot(colour)),
      this.lane(spans.map((span) => this.bar(name, colour, span))),
    ]);
    this.markLanes = element("div", { className: "mark-lanes" });
    this.axis = Object.assign(this.lane([]), { className: "lane axis" });
    this.zooms = [["−", "out", 1 / ZOOM_STEP], ["+", "in", ZOOM_STEP]].map(([sign, way, factor]) =>
      button(sign, () => this.zoom(factor), { ariaLabel: `Zoom ${way}`, title: `Zoom ${way}` }));
    const cursors = element("div", { id: "cursors" }, element("div", { id: "span", hidden: true }), element("div", { id: "playhead" }));
    byId("timeline").replaceChildren(...rows, this.markLanes, element("div", { className: "zoom" }, ...this.zooms), this.axis, cursors);
    this.show(0, duration_ms);
  }

  get bars() {
    return [...byId("timeline").querySelectorAll("i")];
  }

  get spans() {
    return this.bars.map((bar) => bar.span).toSorted((a, b) => a[0] - b[0]);
  }

  // Replaces the labels and lanes of the marks.
  showMarks(rows) {
    this.markLanes.replaceChildren(...rows);
    this.show(this.from, this.length);
  }

  // Shows that much of the operation, from that time on.
  show(from, length) {
    this.length = within(length, Math.min(MIN_SHOWN_MS, this.duration_ms), this.duration_ms);
    this.from = within(from, 0, this.duration_ms - this.length);
    this.zooms[0].disabled = this.length === this.duration_ms;
    this.zooms[1].disabled = this.length <= MIN_SHOWN_MS;
    for (const bar of this.bars) Object.assign(bar.style, this.placeOf(bar.span));
    this.axis.replaceChildren(...[0, 1, 2, 3, 4].map((quarter) => element("span", {}, clock(this.from + (this.length * quarter) / 4))));
    byId("playhead").style.left = this.placeOf([this.at, this.at]).left;
    this.mark(this.span);
  }

  zoom(factor) {
    const length = Math.max(Math.ceil(this.length / factor), MIN_SHOWN_MS);
    this.show(this.at - length / 2, length);
  }

  placeOf([start, end]) {
    const share = (ms) => `${(100 * ms) / this.length}%`;
    return { left: share(Math.min(start, this.duration_ms) - this.from), width: share(Math.min(end, this.duration_ms) - start) };
  }

  label(name, sign) {
    return element("div", { className: "name", title: name }, sign, element("span", {}, name));
  }

  bar(name, colour, span) {
    return element("i", { span, style: { background: colour }, title: `${name}, ${timesOf(span)}` });
  }

  lane(children, onDrag = this.onDrag) {
    const made = element("div", { className: "lane" }, ...children);
    const timeAt = (x) => Math.round(this.from + within((x - made.getBoundingClientRect().left) / made.clientWidth, 0, 1) * this.length);
    let drag = null;
    made.onpointerdown = ({ button, clientX }) => (drag = button ? null : { x: clientX, before: this.span });
    made.onpointermove = ({ buttons, clientX, pointerId }) => {
      if (!drag || !buttons || (!drag.span && Math.abs(clientX - drag.x) < MIN_DRAG_PIXELS)) return;
      made.setPointerCapture(pointerId);
      const rounded = (x) => Math.min(Math.round(timeAt(x) / DRAG_STEP_MS) * DRAG_STEP_MS, this.duration_ms);
      drag.span = [rounded(drag.x), rounded(clientX)].sort((a, b) => a - b);
      this.mark(drag.span);
    };
    made.onpointercancel = () => this.mark(drag?.before);
    made.onpointerup = () => {
      if (!drag?.span) return;
      if (drag.span[0] < drag.span[1]) onDrag(drag.span);
      else this.mark(drag.before);
    };
    made.onclick = ({ target: { span }, clientX }) => {
      if (drag?.span) return;
      // Within the chosen bar, a click goes to that very place.
      if (span && `${span}` !== `${this.span}`) this.onSpan(span);
      else this.onTime(timeAt(clientX));
    };
    return made;
  }

  mark(span) {
    this.span = span;
    for (const bar of this.bars) bar.classList.toggle("chosen", `${bar.span}` === `${span}`);
    byId("span").hidden = !span;
    if (span) Object.assign(byId("span").style, this.placeOf(span));
  }

  // A timeline that is zoomed in follows the playhead.
  moveTo(ms) {
    this.at = ms;
    if (ms < this.from || ms > this.from + this.length) this.show(ms - this.length / 4, this.length);
    byId("playhead").style.left = this.placeOf([ms, ms]).left;
  }
}
