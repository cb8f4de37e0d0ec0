// The timeline under the player: a lane for each instrument and scene, the chosen span, and the playhead.

import { byId, dot, element } from "./common.js";
import { clock } from "./wording.js";

export class Timeline {
  // `onSpan` is called with a bar's span, and `onTime` with the time of any other click.
  constructor({ timeline, duration_ms }, { onSpan, onTime }) {
    Object.assign(this, { duration_ms, onSpan, onTime });
    this.spans = timeline.flatMap((row) => row.spans).toSorted((a, b) => a[0] - b[0]);
    const rows = timeline.flatMap(({ name, colour, spans }) => [
      element("div", { className: "name", title: name }, dot(colour), element("span", {}, name)),
      this.lane("lane", spans.map((span) => this.bar(name, colour, span))),
    ]);
    const ticks = [0, 1, 2, 3, 4].map((quarter) => element("span", {}, clock((duration_ms * quarter) / 4)));
    const marks = element("div", { id: "marks" }, element("div", { id: "span", hidden: true }), element("div", { id: "playhead" }));
    byId("timeline").replaceChildren(...rows, element("div"), this.lane("lane axis", ticks), marks);
  }

  placeOf([start, end]) {
    const share = (ms) => `${(100 * Math.min(ms, this.duration_ms)) / this.duration_ms}%`;
    return { left: share(start), width: share(Math.min(end, this.duration_ms) - start) };
  }

  bar(name, colour, span) {
    const style = { ...this.placeOf(span), background: colour };
    return element("i", { span, style, title: `${name}, ${clock(span[0])} to ${clock(span[1])}` });
  }

  lane(className, children) {
    const made = element("div", { className }, ...children);
    made.onclick = ({ target: { span }, clientX }) => {
      // Within the chosen bar, a click goes to that very place.
      if (span && `${span}` !== `${this.span}`) this.onSpan(span);
      else this.onTime(((clientX - made.getBoundingClientRect().left) / made.clientWidth) * this.duration_ms);
    };
    return made;
  }

  mark(span) {
    this.span = span;
    for (const bar of byId("timeline").querySelectorAll("i")) bar.classList.toggle("chosen", `${bar.span}` === `${span}`);
    byId("span").hidden = !span;
    if (span) Object.assign(byId("span").style, this.placeOf(span));
  }

  moveTo(ms) {
    byId("playhead").style.left = this.placeOf([ms, ms]).left;
  }
}
