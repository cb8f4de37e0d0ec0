// A grid of close-ups that are ticked or crossed, by mouse or keyboard.

import { playerAddress } from "./addresses.js";
import { button, element, link } from "./common.js";
import { closeUp, loadPictures } from "./pictures.js";

const AS_ANSWER = { yes: true, no: false, unsure: null, open: null }; // for each state of a tile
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
    const toggle = (state) => () => {
      this.set(tile, tile.dataset.answer === state ? "open" : state);
      this.focus(tile);
    };
    const face = button(closeUp(view), toggle("yes"), { className: "face", tabIndex: -1, ariaLabel: `Picture ${number}` });
    const footer = element(
      "div",
      { className: "answers" },
      button("✓", toggle("yes"), { className: "yes", tabIndex: -1, ariaLabel: "Yes", title: "Yes (Y)" }),
      button("✗", toggle("no"), { className: "no", tabIndex: -1, ariaLabel: "No", title: "No (N)" }),
      button("?", toggle("unsure"), { className: "unsure", tabIndex: -1, ariaLabel: "Cannot tell", title: "Cannot tell (S)" }),
      link("Watch", playerAddress(view.operation, view.at_ms, { back: location.hash }), { tabIndex: -1, title: "Watch it (W)" }),
    );
    const tile = element("div", { className: "tile", view }, face, footer);
    this.mark(tile, { true: "yes", false: "no" }[view.is_yes] ?? "open");
    return tile;
  }

  mark(tile, state) {
    tile.dataset.answer = state;
    tile.firstChild.ariaPressed = AS_ANSWER[state] ?? "mixed";
  }

  // Nobody can judge a picture that they have not seen, so its tile takes no answer.
  isShown = (tile) => Boolean(tile.querySelector('.picture[data-state="shown"]'));

  set(tile, state) {
    if (state !== "open" && !this.isShown(tile)) return;
    this.mark(tile, state);
    this.onAnswer(tile.view, AS_ANSWER[state]);
  }

  inState(state) {
    return this.tiles.filter((tile) => tile.dataset.answer === state);
  }

  wasSeen = (tile) => this.isShown(tile) && tile.wasInSight === true;

  // Answers those that have been on the screen, and scrolls to the first of the others.
  answerTheRest(state) {
    for (const tile of this.inState("open").filter(this.wasSeen)) this.set(tile, state);
    this.inState("open").find((tile) => tile.offsetParent)?.scrollIntoView({ block: "center", behavior: "smooth" });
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
    const answer = (state) => () => {
      this.set(tile, state);
      move(this.isShown(tile) ? 1 : 0);
    };
    const action = {
      arrowleft: () => move(-1),
      arrowright: () => move(1),
      arrowup: () => move(-columns),
      arrowdown: () => move(columns),
      y: answer("yes"),
      n: answer("no"),
      s: answer("unsure"),
      w: () => tile.querySelector("a").click(),
    }[key];
    action?.();
    return Boolean(action);
  }
}
