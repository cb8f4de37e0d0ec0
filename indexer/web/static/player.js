// The player: its controls and keys, the timeline beneath, and pointing at what is in the picture.

import { compareAddress, playerAddress } from "./addresses.js";
import { archive } from "./archive.js";
import { saveClip } from "./clips.js";
import { button, byId, dot, element, isForThePage, whileDisabled } from "./common.js";
import { draw, shapeAt } from "./drawing.js";
import { Marks } from "./marks.js";
import { showError, showNotice } from "./messages.js";
import { askWhatItIs } from "./naming.js";
import { Playback } from "./playback.js";
import { Playlist } from "./playlist.js";
import { RatingPanel } from "./rating.js";
import { json, Latest, query } from "./server.js";
import { Timeline } from "./timeline.js";
import { clock, isMoment, length, titleOf } from "./wording.js";

const JUMP_MS = 10_000;
const NO_OPERATION = "This link leads to no operation. It may have been cut short, or the operation may have been erased.";

export class Player {
  tab = "to-search";
  requests = new Latest();
  playback = null;
  rating = new RatingPanel(this);
  marks = new Marks(this);
  playlist = new Playlist(this);

  constructor() {
    const canvas = byId("picture");
    const shapeUnder = (event) => this.playback.frame && shapeAt(canvas, this.playback.frame, event);
    byId("play").onclick = () => this.toggle();
    byId("previous").onclick = () => this.playback.step("sample", -1);
    byId("next").onclick = () => this.playback.step("sample", 1);
    byId("speed").onchange = byId("unredacted").onchange = () => this.playback.show(this.playback.at);
    byId("masks").onchange = () => this.draw();
    byId("share").onclick = () => this.share();
    byId("clip").onclick = () => whileDisabled([byId("clip")], () => this.saveClip());
    byId("unchoose").onclick = () => this.unchoose();
    byId("whole-scene").onclick = () => this.pointAt(null);
    canvas.onpointermove = (event) => this.light(shapeUnder(event));
    canvas.onpointerleave = () => this.light(null);
    canvas.onclick = (event) => shapeUnder(event) && this.pointAt(shapeUnder(event));
    addEventListener("keydown", (event) => this.press(event));
    archive.addEventListener("change", () => this.playback && this.showNewNames());
  }

  async open(address, id = "") {
    const number = (name) => Math.max(Math.round(Number(address.get(name))) || 0, 0);
    const [at, until] = [number("at"), number("until")];
    const from = address.has("from") ? number("from") : at;
    byId("player").hidden = true;
    const operation = await json(`operations/${encodeURIComponent(id)}`, { signal: this.requests.next() }).catch((error) => {
      throw [400, 404].includes(error.status) ? Object.assign(error, { message: NO_OPERATION }) : error;
    });
    this.back = `#${address.get("back") ?? "/search"}`;
    byId("back").href = this.back;
    byId("title").replaceChildren(titleOf(operation), element("span", { className: "quiet" }, ` ${operation.operation}`));
    byId("to-compare").href = compareAddress({ first: operation.operation });
    byId("player").toggleAttribute("data-withheld", operation.is_withheld);
    byId("unredacted").checked = false; // it is asked for anew in each operation
    byId("picture").width = 1280;
    delete byId("picture").dataset.frame;
    this.playback = new Playback(operation, {
      options: () => ({ speed: Number(byId("speed").value), unredacted: byId("unredacted").checked }),
      onLoad: () => showError(null),
      onFrame: () => {
        this.showFrame();
        this.marks.follow();
        this.playlist.follow();
      },
      onRest: () => {
        this.rest();
        this.playlist.ranOut();
      },
      onWait: (preview) => this.showWaiting(preview),
    });
    const isInPlaylist = this.playlist.open(operation.operation);
    this.marks.open(operation.operation);
    this.layOut(operation, until > from ? [from, until] : null);
    this.showFrame();
    byId("player").hidden = false;
    this.rating.open(operation.operation);
    await this.playback.show(at);
    if (isInPlaylist) this.toggle();
  }

  close() {
    this.rating.close();
    this.marks.close();
    this.requests.abort();
    this.playback?.stop();
    this.playback = null;
  }

  layOut(operation, span) {
    this.operation = operation;
    this.timeline = new Timeline(operation, {
      onSpan: (bar) => this.jump(bar),
      onTime: (ms) => this.playback.show(ms),
      onDrag: (dragged) => this.marks.dragged(dragged),
    });
    this.marks.draw();
    this.choose(span);
  }

  async showNewNames() {
    this.layOut(await json(`operations/${this.operation.operation}`, { signal: this.requests.next() }), this.span);
    await this.playback.show(this.playback.at);
  }

  toggle() {
    const { playback } = this;
    if (!playback.isPlaying) {
      byId("play").textContent = "Pause";
      return playback.play();
    }
    playback.stop();
    this.rest();
    // A pause lands on an analysed frame, where the outlines fit exactly.
    if (!playback.frame?.is_sample) return playback.step("sample", -1);
  }

  // Keeps the address up to date, so that reloading it gives the same moment, span and results.
  rest() {
    byId("play").textContent = "Play";
    this.remember();
  }

  remember() {
    history.replaceState(null, "", playerAddress(this.operation.operation, this.playback.at, { span: this.span, back: this.back }));
  }

  showTime() {
    byId("clock").value = `${clock(this.playback.at)} / ${clock(this.operation.duration_ms)}`;
    this.timeline.moveTo(this.playback.at);
  }

  // The playhead moves at once. The picture is dimmed until it is the exact frame.
  showWaiting(preview) {
    this.showTime();
    byId("picture").ariaBusy = true;
    if (preview) draw(byId("picture"), preview, false);
  }

  showFrame() {
    const { frame } = this.playback;
    this.showTime();
    byId("picture").ariaBusy = false;
    byId("play").textContent = this.playback.isPlaying ? "Pause" : "Play";
    byId("whole-scene").disabled = !frame?.image || frame.state !== "surgery";
    this.listShapes(frame?.shapes ?? []);
    byId("facts").textContent = "";
    if (!frame) return;
    this.draw();
    byId("picture").dataset.frame = `${frame.video_id}/${frame.frame_index}`;
    const analysed = frame.is_sample ? "analysed" : "outlines of the last analysed frame";
    const note = frame.state === "surgery" ? analysed : (frame.state ?? "not analysed");
    byId("facts").textContent = `Video ${frame.video_id}, frame ${frame.frame_index} · ${note}`;
  }

  draw() {
    if (this.playback?.frame) draw(byId("picture"), this.playback.frame, byId("masks").checked, this.litTrack);
  }

  light(shape) {
    if (shape?.track_id === this.litTrack) return;
    this.litTrack = shape?.track_id;
    byId("picture").style.cursor = shape ? "pointer" : "";
    this.draw();
  }

  // Each outline also has a button, for the keyboard. The buttons stay while the same instruments are in view.
  listShapes(shapes) {
    const key = JSON.stringify(shapes.map(({ track_id, name }) => [track_id, name]));
    if (key === this.listed) return;
    this.listed = key;
    byId("shapes").replaceChildren(...shapes.map((shape) => {
      const made = button(shape.name, () => this.pointAt(shape), { className: "chip" });
      made.prepend(dot(shape.colour));
      made.onpointerenter = made.onfocus = () => this.light(shape);
      made.onpointerleave = made.onblur = () => this.light(null);
      return made;
    }));
  }

  // Asks what the instrument with that shape is, or with null the whole scene.
  async pointAt(shape) {
    const { frame, at } = this.playback;
    this.playback.stop();
    this.rest();
    const path = `videos/${frame.video_id}/frames/${frame.frame_index}/view?${query({ track_id: shape?.track_id })}`;
    const view = await json(path, { signal: this.requests.next() });
    const isSceneNow = ({ name, spans }) => archive.scenes.some((scene) => scene.name === name) && spans.some(([start, end]) => start <= at && at < end);
    askWhatItIs(view, shape ? [shape.name] : this.operation.timeline.filter(isSceneNow).map(({ name }) => name));
  }

  // A single moment is shown as chosen, but there is no stretch to save, report or rate.
  choose(bar) {
    const span = bar && !isMoment(bar) ? bar : null;
    this.span = span;
    this.rating.listStretches();
    const stretch = span ? `?${query({ start_ms: Math.round(span[0]), end_ms: Math.round(span[1]) })}` : "";
    byId("report").href = `api/operations/${this.operation.operation}/report${stretch}`;
    byId("report").textContent = span ? "Report on this stretch" : "Report";
    this.timeline.mark(bar);
    byId("clip").hidden = byId("mark-chosen").hidden = byId("unchoose").hidden = !span;
    if (span) byId("clip").textContent = `Save ${length(span[1] - span[0])} clip`;
  }

  // Gives up the chosen stretch, or the one that was started, so that the report is for the whole operation again.
  unchoose() {
    this.marks.setStart(null);
    this.choose(null);
    this.remember();
  }

  jump(span) {
    if (!span) return;
    this.choose(span);
    return this.playback.show(span[0]);
  }

  press(event) {
    const { playback } = this;
    if (!playback?.frame || !isForThePage(event)) return;
    const move = (way) => (event.shiftKey ? playback.show(playback.at + way * JUMP_MS) : playback.step("sample", way));
    const action = {
      " ": () => this.toggle(),
      arrowleft: () => move(-1),
      arrowright: () => move(1),
      ",": () => playback.step("frame", -1),
      ".": () => playback.step("frame", 1),
      n: () => this.jump(this.timeline.spans.find(([start]) => start >= playback.frame.until_ms)),
      p: () => this.jump(this.timeline.spans.findLast(([start]) => start < playback.at)),
      escape: () => this.unchoose(),
      m: () => byId("masks").click(),
      ...this.marks.keys,
      ...this.playlist.keys,
    }[event.key.toLowerCase()];
    if (!action) return;
    event.preventDefault();
    // A held key waits for each picture, so that the player stops where the key is let go.
    if (!event.repeat || !playback.isLoading) action();
  }

  async share() {
    this.remember();
    await navigator.clipboard.writeText(location.href);
    showNotice("The link is copied.");
  }

  saveClip() {
    const { operation } = this.operation;
    const [start_ms, end_ms] = this.span;
    return saveClip(`operations/${operation}/clip`, { start_ms, end_ms }, `${operation}-${Math.round(start_ms / 1000)}s.mp4`);
  }
}
