// Puts times, counts and the server's sentences into words.

import { element } from "./common.js";

// The server's sentences are written for the command line. These commands have a counterpart in the page.
const IN_THE_PAGE = new Map([["indexer teach", "the Teach page"]]);

export function clock(ms) {
  const seconds = Math.floor(ms / 1000);
  const two = (number) => String(Math.floor(number)).padStart(2, "0");
  return `${Math.floor(seconds / 3600)}:${two((seconds / 60) % 60)}:${two(seconds % 60)}`;
}

export const exactClock = (ms) => clock(ms) + `.${String(ms % 1000).padStart(3, "0")}`.replace(/\.?0*$/, "");

// A mark of a single moment is one millisecond long.
export const isMoment = ([start, end]) => end - start === 1;
export const timesOf = (span) => (isMoment(span) ? clock(span[0]) : `${clock(span[0])} to ${clock(span[1])}`);

export function length(ms) {
  if (ms < 500) return "under 1 s";
  return ms < 90_000 ? `${Math.round(ms / 1000)} s` : `${Math.round(ms / 60_000)} min`;
}

export const percent = (share) => `${Math.round(100 * share)}%`;
export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

// The day is the server's, so the browser's time zone must not move it.
export function titleOf({ procedure, day }) {
  const date = new Date(day).toLocaleDateString(undefined, { day: "numeric", month: "short", year: "numeric", timeZone: "UTC" });
  return `${date} · ${procedure ?? "Operation"}`;
}

// Returns a paragraph in which what stood between backticks is set as a command.
export function paragraph(text) {
  const pieces = text.split("`").map((piece, index, all) => {
    if (index % 2 === 0) return piece;
    const words = IN_THE_PAGE.get(piece);
    if (!words) return element("code", {}, piece);
    return all[index - 1].endsWith(". ") ? words[0].toUpperCase() + words.slice(1) : words;
  });
  return element("p", {}, ...pieces);
}
