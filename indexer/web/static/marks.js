// The marks of the open operation: making them with keys and by dragging, and their lanes on the timeline.

import { archive } from "./archive.js";
import { byId, element } from "./common.js";
import { MarkForm } from "./mark-form.js";
import { MarkList } from "./mark-list.js";
import { json, Latest } from "./server.js";
import { user } from "./user.js";
import { isMoment } from "./wording.js";

export class Marks {
  requests = new Latest();
  marks = [];
  startedAt = null; // of the stretch that is being marked with keys

  constructor(player) {
    this.player = player;
    this.form = new MarkForm(player, () => this.changed());
    this.list = new MarkList({ onWatch: (mark) => this.watch(mark), onEdit: (mark) => this.edit(mark), onImport: () => this.changed() });
    byId("mark-moment").onclick = () => this.markMoment();
    byId("mark-start").onclick = () => this.start();
    byId("mark-end").onclick = () => this.end();
    byId("mark-chosen").onclick = () => this.form.open({ span: player.span });
  }

  get mayMark() {
    return user.may("annotate") && !this.player.operation.is_withheld;
  }

  get keys() {
    return this.mayMark ? { e: () => this.markMoment(), i: () => this.start(), o: () => this.end() } : {};
  }

  open(operation) {
    Object.assign(this, { operation, marks: [] });
    this.list.clear();
    this.setStart(null);
    return this.load();
  }

  close() {
    this.requests.abort();
    this.marks = [];
  }

  async load() {
    const { marks, totals, names } = await json(`operations/${this.operation}/marks`, { signal: this.requests.next() });
    this.marks = marks.map((mark) => ({ ...mark, span: mark.start_ms === null ? null : [mark.start_ms, mark.end_ms] }));
    this.form.offer(names);
    this.list.show(this.operation, this.marks, totals);
    this.draw();
  }

  changed() {
    archive.isLoaded = false; // the search has to learn of it
    return this.player.playback && this.load();
  }

  draw() {
    const { timeline } = this.player;
    const lane = (bars, name) => timeline.lane(bars, (span) => this.dragged(span, { isNew: true, name }));
    const rows = [...Map.groupBy(this.marks.filter(({ span }) => span), ({ name }) => name)].flatMap(([name, marks]) => [
      timeline.label(name, element("span", { className: "flag" })),
      lane(marks.map((mark) => this.bar(mark)), name),
    ]);
    const hint = element("span", { className: "quiet" }, "Drag here to mark a stretch");
    const forNew = [timeline.label("New mark", ""), Object.assign(lane([hint]), { id: "new-mark" })];
    timeline.showMarks(this.mayMark ? [...rows, ...forNew] : rows);
  }

  bar(mark) {
    const made = this.player.timeline.bar([mark.name, mark.severity].filter(Boolean).join(", "), mark.colour, mark.span);
    if (mark.comment) made.title += `\n${mark.comment}`;
    made.classList.toggle("moment", isMoment(mark.span));
    made.ondblclick = () => mark.is_own && this.edit(mark);
    return made;
  }

  // Dragging chooses a stretch. It also gives the open form its times, and in a lane of marks it opens the form.
  dragged(span, { isNew = false, name } = {}) {
    if (this.form.isOpen) this.form.setTimes(span);
    else if (isNew && this.mayMark) this.form.open({ span, name });
    return this.player.jump(span);
  }

  watch(mark) {
    scrollTo(0, 0);
    return mark.span && this.player.jump(mark.span);
  }

  edit(mark) {
    this.form.open(mark);
    return this.watch(mark);
  }

  markMoment() {
    const { at } = this.player.playback;
    this.form.open({ span: [at, at + 1] });
  }

  setStart(at) {
    this.startedAt = at;
    byId("mark-start").hidden = at !== null;
    byId("mark-end").hidden = at === null;
  }

  start() {
    this.player.choose(null);
    this.setStart(this.player.playback.at);
    this.follow();
  }

  get growing() {
    const [start, end] = [this.startedAt, this.player.playback.at].sort((a, b) => a - b);
    return [start, Math.max(end, start + 1)];
  }

  // Is called for each frame, so that a stretch that was started grows with the playhead.
  follow() {
    if (this.startedAt !== null) this.player.timeline.mark(this.growing);
  }

  end() {
    if (this.startedAt === null) return;
    const span = this.growing;
    this.setStart(null);
    this.player.choose(span);
    this.form.open({ span });
  }
}
