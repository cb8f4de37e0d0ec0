// The hits that are only possible. A click confirms or rejects each.

import { wallAddress } from "./addresses.js";
import { archive } from "./archive.js";
import { viewCard } from "./cards.js";
import { button, byId, element, whileDisabled } from "./common.js";
import { correct } from "./corrections.js";
import { loadPictures } from "./pictures.js";
import { json, Latest, query } from "./server.js";

export class PossibleHits {
  requests = new Latest();

  constructor() {
    byId("more-possible").onclick = () => this.load();
  }

  clear() {
    this.requests.abort();
    byId("possible").hidden = byId("improve").hidden = true;
    byId("possible-hits").replaceChildren();
  }

  async show(question, back) {
    const name = question.instrument;
    Object.assign(this, { question, back });
    byId("possible-title").textContent = `Possibly ${name}, most likely first`;
    // A name that the index cannot recognise needs a first example, and the Teach page tells how to give one.
    const wall = wallAddress(name, archive.scenes.some((scene) => scene.name === name));
    byId("improve-link").href = archive.canRecognise(name) ? wall : "#/teach";
    byId("improve-link").textContent = `Teach ${name}`;
    await this.load();
    byId("improve").hidden = name === "Other";
  }

  async load() {
    // A hit that has its answer is no longer among the possible ones.
    const skip = byId("possible-hits").querySelectorAll(".tile:not([data-answer])").length;
    const { hits, more } = await json(`possible?${query({ ...this.question, skip })}`, { signal: this.requests.next() });
    // An answer can let a further hit of its video in, which moves the later ones down.
    const shown = new Set([...byId("possible-hits").children].map((tile) => tile.firstChild.href));
    byId("possible-hits").append(...hits.map((hit) => this.tile(hit)).filter((tile) => !shown.has(tile.firstChild.href)));
    byId("possible").hidden = !byId("possible-hits").children.length;
    byId("more-possible").hidden = !more;
    loadPictures();
  }

  tile(hit) {
    const footer = element("div", { className: "answers", dataset: { needs: "annotate" } });
    const tile = element("div", { className: "tile" }, viewCard(hit, this.back), footer);
    const ask = () => {
      delete tile.dataset.answer;
      footer.replaceChildren(...buttons);
    };
    const answer = async (is_yes) => {
      await whileDisabled(buttons, () => correct({ place: hit.view.place, name: hit.instrument, is_yes }, ask));
      tile.dataset.answer = is_yes ? "yes" : "no";
      footer.replaceChildren(element("p", {}, is_yes ? "✓ Confirmed" : "✗ Rejected"));
    };
    const buttons = [button("✓ Yes", () => answer(true), { className: "yes" }), button("✗ No", () => answer(false), { className: "no" })];
    ask();
    return tile;
  }
}
