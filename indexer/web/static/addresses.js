// The addresses of the page's views. Each holds all that its view shows, so it can be reloaded or sent on.

import { query } from "./server.js";

export const searchAddress = (question) => `#/search?${query(question)}`;
export const progressAddress = (question) => `#/progress?${query(question)}`;
export const compareAddress = (pair) => `#/compare?${query(pair)}`;
export const wallAddress = (name, isScene) => `#/teach/${isScene ? "scene" : "instrument"}?${query({ name })}`;

// `span` is marked and can be saved as a clip. `back` is the address of the results that led here.
export function playerAddress(operation, at, { span, back } = {}) {
  return `#/operation/${encodeURIComponent(operation)}?${query({ at, from: span?.[0], until: span?.[1], back: back?.slice(1) })}`;
}

// A view is the server's record of one instrument, or of the whole scene, in one frame.
export function similarAddress({ place, frame_index, track_id }) {
  return searchAddress({ like: [place.video_id, frame_index, track_id].filter((number) => number !== null).join("-") });
}
