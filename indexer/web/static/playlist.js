// Plays the hits of a search one after another. A hit is an operation, a start and an end.

import { playerAddress } from "./addresses.js";
import { saveClip } from "./clips.js";
import { byId, whileDisabled } from "./common.js";
import { showNotice } from "./messages.js";
import { counted, length } from "./wording.js";

const MAX_OVERRUN_MS = 5000; // a playhead further past the hit's end was put there on purpose
let coming = null; // the list that the player goes on with when it opens next

// `more` tells that the search has further hits, and `back` is its address.
export function playAll({ hits, more }, back) {
  coming = { hits, more, back, place: 0 };
  location.hash = addressOf(coming);
}

function addressOf({ hits, back, place }) {
  const [operation, ...span] = hits[place];
  return playerAddress(operation, span[0], { span, back });
}

export class Playlist {
  list = null;
  wasPlaying = false;

  constructor(player) {
    this.player = player;
    byId("previous-hit").onclick = () => this.move(-1);
    byId("next-hit").onclick = () => this.move(1);
    byId("end-playlist").onclick = () => this.show(null);
    byId("save-playlist").onclick = () => whileDisabled([byId("save-playlist")], () => this.save());
  }

  get keys() {
    return this.list ? { n: () => this.move(1), p: () => this.move(-1) } : {};
  }

  // Is called when the player opens. Returns whether that is for a hit of a playlist.
  open(operation) {
    this.show(coming?.hits[coming.place][0] === operation ? coming : null);
    coming = null;
    return Boolean(this.list);
  }

  show(list) {
    Object.assign(this, { list, wasPlaying: false });
    byId("playlist").hidden = !list;
    if (!list) return;
    const { hits, more, place } = list;
    const total = hits.reduce((sum, [, start, end]) => sum + end - start, 0);
    byId("playlist-place").value = `Hit ${place + 1} of ${more ? "the first " : ""}${hits.length.toLocaleString("en")}, ${length(total)} in all`;
    byId("previous-hit").disabled = place === 0;
    byId("next-hit").disabled = place === hits.length - 1;
  }

  move(step) {
    const { player } = this;
    const list = { ...this.list, place: this.list.place + step, isOver: false };
    if (!list.hits[list.place]) return;
    const [operation, ...span] = list.hits[list.place];
    player.playback.stop();
    if (operation === player.operation.operation) {
      this.show(list);
      player.playback.isPlaying = true;
      return player.jump(span);
    }
    coming = list;
    location.replace(addressOf(list)); // so that the browser's Back leads to the results
  }

  // Is called for each frame.
  follow() {
    const { frame, isPlaying } = this.player.playback;
    this.wasPlaying = isPlaying;
    if (!this.list || !isPlaying || !frame) return;
    const [, , end] = this.list.hits[this.list.place];
    if (frame.until_ms >= end && frame.at_ms < end + MAX_OVERRUN_MS && !this.list.isOver) this.goOn();
  }

  // Is called when the server has no more frames, which can be before the hit's end.
  ranOut() {
    if (this.list && this.wasPlaying && !this.list.isOver) this.goOn();
  }

  goOn() {
    const { hits, place } = this.list;
    if (place < hits.length - 1) return this.move(1);
    this.list.isOver = true; // Play now goes on past the hit
    this.player.playback.stop();
    this.player.rest();
    showNotice(`That was the last of ${counted(hits.length, "hit")}.`);
  }

  save() {
    const request = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(this.list.hits) };
    return saveClip("playlist/clip", {}, "playlist.mp4", request);
  }
}
