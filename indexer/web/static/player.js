// The player, with the instrument timeline beneath.

import { byId, clock, dot, element, json, length, query, request, showError, titleOf } from "./common.js";
import { draw, frames } from "./frames.js";

const JUMP_MS = 10_000;
const LATE_MS = 300; // playback waits for a slow decoder, and does not race to catch up

export class Player {
  loading = new AbortController();
  playing = false;

  constructor({ instruments }) {
    this.colours = Object.fromEntries(instruments.map(({ name, colour }) => [name, colour]));
    byId("play").onclick = () => this.toggle();
    byId("previous").onclick = () => this.step(-1);
    byId("next").onclick = () => this.step(1);
    byId("speed").onchange = () => this.show(this.at);
    byId("unredacted").onchange = () => this.show(this.at);
    byId("masks").onchange = () => this.draw();
    byId("share").onclick = () => this.share();
    byId("clip").onclick = () => this.saveClip();
    addEventListener("keydown", (event) => this.press(event));
  }

  async open(address, operation) {
    const [at, until] = ["at", "until"].map((name) => Math.round(Number(address.get(name))) || 0);
    Object.assign(this, { id: encodeURIComponent(operation), operation: null, frame: null, at });
    byId("unredacted").checked = false; // it is asked for anew in each operation
    byId("picture").width = 1280;
    delete byId("picture").dataset.frame;
    const first = this.show(at);
    this.operation = await json(`operations/${this.id}`);
    byId("title").replaceChildren(titleOf(this.operation), element("span", { className: "quiet" }, ` ${operation}`));
    byId("report").href = `api/operations/${this.id}/report`;
    this.layOutTimeline();
    this.choose(until ? [at, until] : null);
    await first;
    this.draw();
  }

  stop() {
    this.loading.abort();
    this.playing = false;
    byId("play").textContent = "Play";
  }

  toggle() {
    const wasPlaying = this.playing;
    this.stop();
    // A pause lands on an analysed frame, where the outlines fit exactly.
    if (wasPlaying) return this.frame?.is_sample ? this.remember() : this.step(-1);
    this.playing = true;
    byId("play").textContent = "Pause";
    this.show(this.frame?.until_ms >= this.operation.duration_ms ? 0 : this.at);
  }

  step(step) {
    this.stop();
    this.show(this.at, step);
  }

  async show(at, step = 0) {
    this.loading.abort();
    const { signal } = (this.loading = new AbortController());
    const speed = this.playing ? Number(byId("speed").value) : 0;
    this.at = Math.round(Math.min(Math.max(at, 0), (this.operation?.duration_ms ?? Infinity) - 1));
    let origin = -Infinity;
    for await (const frame of frames(this.id, { at_ms: this.at, step, speed, unredacted: byId("unredacted").checked }, signal)) {
      const wait = origin + frame.at_ms / speed - performance.now();
      if (speed && (wait < -LATE_MS || wait > JUMP_MS)) origin = performance.now() - frame.at_ms / speed;
      else if (speed) await new Promise((resolve) => setTimeout(resolve, wait));
      signal.throwIfAborted();
      this.frame?.image?.close();
      Object.assign(this, { frame, at: frame.at_ms });
      showError(null);
      this.draw();
    }
    this.stop();
    this.remember();
  }

  draw() {
    const { frame, operation } = this;
    if (!frame) return;
    draw(byId("picture"), frame, this.colours, byId("masks").checked);
    byId("picture").dataset.frame = `${frame.video_id}/${frame.frame_index}`;
    const note = frame.state !== "surgery" ? frame.state ?? "not analysed" : frame.is_sample ? "analysed" : "outlines of the last analysed frame";
    byId("facts").textContent = `Video ${frame.video_id}, frame ${frame.frame_index} · ${note}`;
    if (!operation) return;
    byId("clock").value = `${clock(frame.at_ms)} / ${clock(operation.duration_ms)}`;
    byId("timeline").style.setProperty("--share", frame.at_ms / operation.duration_ms);
  }

  layOutTimeline() {
    const { timeline, duration_ms } = this.operation;
    const share = (ms) => `${(100 * ms) / duration_ms}%`;
    const lane = (className, children) => {
      const made = element("div", { className }, ...children);
      const timeAt = (event) => ((event.clientX - made.getBoundingClientRect().left) / made.clientWidth) * duration_ms;
      made.onclick = (event) => {
        const { span } = event.target;
        // Within the chosen bar, a click goes to that very place.
        if (span && `${span}` !== `${this.span}`) this.jump(span);
        else this.show(timeAt(event));
      };
      return made;
    };
    const rows = timeline.flatMap(({ name, colour, spans }) => [
      element("div", { className: "name" }, dot(colour), name),
      lane("lane", spans.map((span) => {
        const style = { left: share(span[0]), width: share(span[1] - span[0]), background: colour };
        return element("i", { span, style, title: `${name}, ${clock(span[0])} to ${clock(span[1])}` });
      })),
    ]);
    const ticks = [0, 1, 2, 3, 4].map((quarter) => element("span", {}, clock((duration_ms * quarter) / 4)));
    byId("timeline").replaceChildren(...rows, element("div"), lane("lane axis", ticks), element("div", { id: "playhead" }));
  }

  choose(span) {
    this.span = span;
    for (const bar of byId("timeline").querySelectorAll("i")) bar.classList.toggle("chosen", `${bar.span}` === `${span}`);
    byId("clip").hidden = !span;
    if (span) byId("clip").textContent = `Save ${length(span[1] - span[0])} clip`;
  }

  jump(span) {
    if (!span) return;
    this.choose(span);
    this.show(span[0]);
  }

  press(event) {
    const isTyping = event.target instanceof HTMLSelectElement || event.ctrlKey || event.metaKey || event.altKey;
    if (byId("player").hidden || !this.operation || !this.frame || isTyping) return;
    const spans = this.operation.timeline.flatMap((row) => row.spans).toSorted((a, b) => a[0] - b[0]);
    const move = (way) => (event.shiftKey ? this.show(this.at + way * JUMP_MS) : this.step(way));
    const action = {
      " ": () => this.toggle(),
      arrowleft: () => move(-1),
      arrowright: () => move(1),
      ",": () => this.show(this.frame.at_ms - 1),
      ".": () => this.show(this.frame.until_ms),
      n: () => this.jump(spans.find(([start]) => start >= this.frame.until_ms)),
      p: () => this.jump(spans.findLast(([start]) => start < this.at)),
      m: () => byId("masks").click(),
    }[event.key.toLowerCase()];
    if (!action) return;
    event.preventDefault();
    // A held key waits for each picture, or none would ever arrive.
    if (!event.repeat || this.loading.signal.aborted) action();
  }

  remember() {
    if (!byId("player").hidden) history.replaceState(null, "", `#/operation/${this.id}?at=${this.at}`);
  }

  async share() {
    this.remember();
    await navigator.clipboard.writeText(location.href);
    byId("share").textContent = "Copied";
    setTimeout(() => (byId("share").textContent = "Copy link to this moment"), 1500);
  }

  async saveClip() {
    const [start_ms, end_ms] = this.span;
    byId("clip").disabled = true;
    try {
      const options = { masks: byId("masks").checked, unredacted: byId("unredacted").checked };
      const response = await request(`operations/${this.id}/clip?${query({ start_ms, end_ms, ...options })}`);
      const href = URL.createObjectURL(await response.blob());
      element("a", { href, download: `${this.id}-${Math.round(start_ms / 1000)}s.mp4` }).click();
      URL.revokeObjectURL(href);
    } finally {
      byId("clip").disabled = false;
    }
  }
}
