// The answers about one name that are not applied yet. The browser's tab keeps them, so a reload loses none.

const PREFIX = "draft ";

export const keyOf = ({ place }) => JSON.stringify([place.video_id, place.time_ms, place.x, place.y]);

export class Draft {
  constructor(name, isScene) {
    Object.assign(this, { name, isScene, key: PREFIX + JSON.stringify([name, isScene]) });
  }

  static all() {
    const keys = Object.keys(sessionStorage).filter((key) => key.startsWith(PREFIX));
    return keys.map((key) => new Draft(...JSON.parse(key.slice(PREFIX.length))));
  }

  // Each is a view with `is_yes`, in the order in which they were given.
  get given() {
    return JSON.parse(sessionStorage.getItem(this.key) ?? "[]");
  }

  set given(given) {
    if (given.length) sessionStorage.setItem(this.key, JSON.stringify(given));
    else this.discard();
  }

  // The answers in the server's form.
  get answers() {
    return this.given.map(({ place, is_yes }) => ({ place, name: this.name, is_yes }));
  }

  // Answers yes or no about a view, or with null takes the answer back.
  answer(view, is_yes) {
    const given = this.given.filter((other) => keyOf(other) !== keyOf(view));
    if (is_yes !== null) given.push({ ...view, is_yes });
    this.given = given;
  }

  discard() {
    sessionStorage.removeItem(this.key);
  }
}
