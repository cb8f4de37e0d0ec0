// Plays an operation, and steps through it. It fetches the frames and times them, and the player draws them.

import { frames } from "./frames.js";
import { Latest } from "./server.js";

const LATE_MS = 300; // playback waits for a slow decoder, and does not race to catch up
const MAX_WAIT_MS = 10_000; // a longer gap between two frames is skipped
const MAX_STEP = 25; // the server's limit

export class Playback {
  #requests = new Latest();
  #steps = []; // those that wait for the picture of the step before
  #stepping = null;
  isLoading = false;
  isPlaying = false;
  frame = null;
  at = 0;

  // `options` returns the speed and whether to redact. `onFrame` is called for each frame, and `onRest` after the last.
  // `onLoad` is called whenever it is asked to play, jump or step.
  // Until a jump has its frame, `onWait` is called: at once, and again with a nearby frame if the server sends one.
  constructor(operation, { options, onLoad, onFrame, onRest, onWait }) {
    Object.assign(this, { operation, options, onLoad, onFrame, onRest, onWait });
  }

  stop() {
    this.#requests.abort();
    this.#steps = [];
    this.#stepping = null;
    this.isLoading = this.isPlaying = false;
  }

  play() {
    this.isPlaying = true;
    return this.show(this.frame?.until_ms >= this.operation.duration_ms ? 0 : this.at);
  }

  // Goes to that time, and plays on from there if it was playing.
  show(at) {
    this.#steps = [];
    this.#stepping = null;
    return this.#load(at, {});
  }

  // Moves by one "frame" or "sample". Steps that come faster than their pictures add up, so that none is lost.
  async step(unit, way) {
    this.isPlaying = false;
    const last = this.#steps.at(-1);
    if (last?.unit === unit && Math.abs(last.step + way) <= MAX_STEP) last.step += way;
    else this.#steps.push({ unit, step: way });
    const steps = this.#steps;
    if (this.#stepping === steps) return;
    this.#stepping = steps;
    while (this.#stepping === steps && steps.length) await this.#load(this.at, steps.shift());
    if (this.#stepping === steps) this.#stepping = null;
  }

  async #load(at, move) {
    const signal = this.#requests.next();
    const { speed: chosenSpeed, unredacted } = this.options();
    const speed = this.isPlaying ? chosenSpeed : 0;
    this.at = Math.round(Math.min(Math.max(at, 0), this.operation.duration_ms - 1));
    this.isLoading = true;
    this.onLoad?.();
    if (!move.step && this.at !== this.frame?.at_ms) this.onWait?.();
    let origin = -Infinity;
    try {
      for await (const frame of frames(this.operation.operation, { at_ms: this.at, ...move, speed, unredacted, live: true }, signal)) {
        if (frame.is_preview) {
          if (this.at !== this.frame?.at_ms) this.onWait?.(frame);
          frame.image.close();
          continue;
        }
        const wait = origin + frame.at_ms / speed - performance.now();
        if (speed && (wait < -LATE_MS || wait > MAX_WAIT_MS)) origin = performance.now() - frame.at_ms / speed;
        else if (speed) await new Promise((resolve) => setTimeout(resolve, wait));
        signal.throwIfAborted();
        this.frame?.image?.close();
        Object.assign(this, { frame, at: frame.at_ms });
        this.onFrame();
      }
    } catch (error) {
      if (!signal.aborted) this.#stepping = null;
      throw error;
    } finally {
      if (!signal.aborted) {
        this.isLoading = this.isPlaying = false;
        this.onRest();
      }
    }
  }
}
