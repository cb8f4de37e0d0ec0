// A grid of close-ups that are ticked or crossed, by mouse or keyboard.

import { playerAddress } from "./addresses.js";
import { button, element, link } from "./common.js";
import { closeUp, loadPictures } from "./pictures.js";

const WORDS = new Map([[true, "yes"], [false, "no"], [null, "open"]]);
const MIN_IN_SIGHT = 0.6; // of a tile
const BAR_HEIGHT = "64px"; // it covers the bottom of the window

export class Tiles {
  tiles = [];

  // `onAnswer` is called with a view and its answer: true, false, or null for none.
  constructor(grid, onAnswer) {
    Object.assign(this, { grid, onAnswer });
    const note = (entries) => entries.forEach(({ target, intersectionRatio }) => (target.wasInSight ||= intersectionRatio >= MIN_IN_SIGHT));
    this.observer = new IntersectionObserver(note, { threshold: MIN_IN_SIGHT, rootMargin: `0px 0px -${BAR_HEIGHT} 0px` });
  }

  // A view that has `is_yes` starts with that answer.
  show(views) {
    this.tiles = views.map((view, index) => this.tile(view, index + 1));
    this.grid.replaceChildren(...this.tiles);
    this.observer.disconnect();
    for (const tile of this.tiles) this.observer.observe(tile);
    this.tiles[0]?.firstChild.setAttribute("tabindex", 0);
    loadPictures();
  }

  tile(view, number) {
    const toggle = (answer) => () => {
      this.set(tile, tile.answer === answer ? null : answer);
      this.focus(tile);
    };
    const face = button(closeUp(view), toggle(true), { className: "face", tabIndex: -1, ariaLabel: `Picture ${number}` });
    const footer = element(
      "div",
      { className: "answers" },
      button("✓", toggle(true), { className: "yes", tabIndex: -1, ariaLabel: "Yes", title: "Yes (Y)" }),
      button("✗", toggle(false), { className: "no", tabIndex: -1, ariaLabel: "No", title: "No (N)" }),
      link("Watch", playerAddress(view.operation, view.at_ms, { back: location.hash }), { tabIndex: -1, title: "Watch it (W)" }),
    );
    const tile = element("div", { className: "tile", view }, face, footer);
    this.mark(tile, view.is_yes ?? null);
    return tile;
  }

  mark(tile, answer) {
    tile.answer = answer;
    tile.dataset.answer = WORDS.get(answer);
    tile.firstChild.ariaPressed = answer ?? "mixed";
  }

  // Nobody can judge a picture that they have not seen, so its tile takes no answer.
  isShown = (tile) => Boolean(tile.querySelector('.picture[data-state="shown"]'));

  set(tile, answer) {
    if (answer !== null && !this.isShown(tile)) return;
    this.mark(tile, answer);
    this.onAnswer(tile.view, answer);
  }

  get unanswered() {
    return this.tiles.filter((tile) => tile.answer === null);
  }

  wasSeen = (tile) => this.isShown(tile) && tile.wasInSight === true;

  // Answers those that have been on the screen, and scrolls to the first of the others.
  answerTheRest(answer) {
    for (const tile of this.unanswered.filter(this.wasSeen)) this.set(tile, answer);
    this.unanswered.find((tile) => tile.offsetParent)?.scrollIntoView({ block: "center", behavior: "smooth" });
  }

  focus(tile) {
    for (const other of this.tiles) other.firstChild.tabIndex = other === tile ? 0 : -1;
    tile.firstChild.focus();
  }

  // Acts on a key, and tells whether it was one of the grid's.
  press(key) {
    const tiles = this.tiles.filter((tile) => tile.offsetParent);
    const tile = tiles.find((one) => one.firstChild.tabIndex === 0) ?? tiles[0];
    if (!tile) return false;
    const columns = tiles.filter((other) => other.offsetTop === tiles[0].offsetTop).length;
    const move = (count) => this.focus(tiles[tiles.indexOf(tile) + count] ?? tile);
    const answer = (value) => () => {
      this.set(tile, value);
      move(this.isShown(tile) ? 1 : 0);
    };
    const action = {
      arrowleft: () => move(-1),
      arrowright: () => move(1),
      arrowup: () => move(-columns),
      arrowdown: () => move(columns),
      y: answer(true),
      n: answer(false),
      s: answer(null),
      w: () => tile.querySelector("a").click(),
    }[key];
    action?.();
    return Boolean(action);
  }
}
