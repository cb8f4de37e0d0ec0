// Loads small pictures a few at a time. A browser opens few connections, so other requests would queue behind a wall.

import { element } from "./common.js";
import { query } from "./server.js";

const MAX_LOADING = 4;
const loading = new Set();

// Returns a frame for the picture. Its `data-state` is "waiting", "loading", "shown" or "missing".
export function picture(source) {
  return element("span", { className: "picture", dataset: { source, state: "waiting" } }, element("img", { alt: "" }));
}

export function closeUp({ place, frame_index, track_id }) {
  return picture(`api/videos/${place.video_id}/frames/${frame_index}/close-up?${query({ track_id })}`);
}

const isOnPage = (frame) => frame.isConnected && !frame.closest("[hidden], dialog:not([open])");

function finish(frame, state) {
  loading.delete(frame);
  frame.dataset.state = state;
  frame.dispatchEvent(new Event("picture", { bubbles: true }));
  loadPictures();
}

// Stops the pictures that have left the page, and starts the next ones. A dialog's come first.
export function loadPictures() {
  for (const frame of loading) {
    if (isOnPage(frame)) continue;
    const image = frame.firstChild;
    image.onload = image.onerror = null;
    image.removeAttribute("src");
    frame.dataset.state = "waiting";
    loading.delete(frame);
  }
  const waiting = ["dialog", "main"].flatMap((root) => [...document.querySelectorAll(`${root} .picture[data-state="waiting"]`)]);
  for (const frame of waiting.filter(isOnPage).slice(0, MAX_LOADING - loading.size)) {
    loading.add(frame);
    frame.dataset.state = "loading";
    const [onload, onerror] = ["shown", "missing"].map((state) => () => finish(frame, state));
    Object.assign(frame.firstChild, { onload, onerror, src: frame.dataset.source });
  }
}
