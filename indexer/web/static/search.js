// The results of a search by name, or of one by appearance.

import { playerAddress, searchAddress } from "./addresses.js";
import { archive } from "./archive.js";
import { hitCard, viewCard } from "./cards.js";
import { byId, link } from "./common.js";
import { showError } from "./messages.js";
import { askWhatItIs } from "./naming.js";
import { closeUp, loadPictures } from "./pictures.js";
import { playAll } from "./playlist.js";
import { PossibleHits } from "./possible.js";
import { SearchForm } from "./search-form.js";
import { json, Latest, query } from "./server.js";
import { counted, paragraph } from "./wording.js";

const isOnlyMark = (name) => ![...archive.instruments, ...archive.scenes].some((other) => other.name === name);

// `name` is what the index made of the asked name, if anything. No title may read as "it was not used".
function emptyTitle(asked, name) {
  if (!asked) return "Nothing found";
  if (!name) return "The index does not know that name";
  if (isOnlyMark(name)) return "No such marks";
  return archive.canRecognise(name) ? "No sure hits" : `The index cannot recognise ${name} yet`;
}

export class Search {
  tab = "to-search";
  requests = new Latest();
  possible = new PossibleHits();
  address = null;
  isCurrent = false; // whether the results on the page are the whole answer to that address

  constructor() {
    // The fields are not written back from the address, because someone may be typing in one.
    this.form = new SearchForm((question) => {
      const address = searchAddress(question);
      if (address === this.address && this.isCurrent) return;
      if (address !== location.hash) history.pushState(null, "", address);
      this.attempt(() => this.ask(question));
    });
    byId("more").onclick = () => this.attempt(() => this.load(byId("hits").children.length));
    byId("play-all").onclick = () => this.attempt(() => this.playAll());
    archive.addEventListener("change", () => (this.isCurrent = false));
  }

  // Returns whether these are the results that were last shown.
  async open(values) {
    const question = Object.fromEntries(values);
    const isSame = searchAddress(question) === this.address;
    this.form.question = question;
    if (!isSame || !this.isCurrent) await this.ask(question);
    return isSame;
  }

  attempt(work) {
    showError(null);
    work().catch((error) => showError(error, () => this.attempt(work)));
  }

  async ask(question) {
    Object.assign(this, { question, address: searchAddress(question), isCurrent: false });
    byId("to-search").href = question.like ? "#/search" : this.address;
    for (const id of ["found", "caveats", "advice", "hits"]) byId(id).replaceChildren();
    byId("more").hidden = byId("playable").hidden = true;
    byId("like").hidden = !question.like || question.like !== this.like?.key;
    this.possible.clear();
    loadPictures();
    const name = await this.load(0);
    if (name && !isOnlyMark(name)) await this.possible.show({ ...question, instrument: name }, this.address);
    this.isCurrent = true;
  }

  // Shows a further page of hits, and returns the name that was searched for.
  async load(skip) {
    const signal = this.requests.next();
    byId("hits").ariaBusy = true;
    try {
      const answer = await (this.question.like ? this.loadSimilar(skip, signal) : this.loadByName(skip, signal));
      byId("caveats").replaceChildren(...answer.caveats.map(paragraph));
      byId("more").hidden = !answer.more;
      byId("playable").hidden = !byId("hits").children.length || !(this.question.instrument || this.question.like);
      loadPictures();
      return answer.name;
    } finally {
      if (!signal.aborted) byId("hits").ariaBusy = false;
    }
  }

  async loadByName(skip, signal) {
    const { question } = this;
    const answer = await json(`search?${query({ ...question, skip })}`, { signal });
    const { name, hits, more, suggestion } = answer;
    byId("hits").append(...hits.map((hit) => hitCard(hit, this.address, question.then)));
    const count = skip + hits.length;
    const found = `${more ? "The first " : ""}${counted(count, question.instrument ? "moment" : "operation")}, newest first`;
    byId("found").textContent = count ? found : emptyTitle(question.instrument, name);
    const advice = suggestion && link(`Search for ${suggestion}`, searchAddress({ ...question, instrument: suggestion }));
    byId("advice").replaceChildren(advice || "");
    return answer;
  }

  async loadSimilar(skip, signal) {
    const { like, ...filters } = this.question;
    if (like !== this.like?.key) await this.showExample(like, signal);
    const answer = await json(`similar?${query({ ...filters, ...this.like.view.place, skip })}`, { signal });
    this.alike = answer;
    // A longer list replaces the shorter one. The cards that it shares with that keep their pictures.
    const shown = new Map([...byId("hits").children].map((card) => [card.href, card]));
    const cards = answer.hits.map((hit) => viewCard(hit, this.address));
    byId("hits").replaceChildren(...cards.map((card) => shown.get(card.href) ?? card));
    byId("found").textContent = cards.length ? `${counted(cards.length, "moment")} in other operations, most alike first` : "Nothing found";
    return answer;
  }

  // A search by appearance has no end, so its playlist has the hits that are shown.
  async playAll() {
    const each_ms = Number(byId("each").value) || null;
    const { question, address } = this;
    const cut = ({ operation, start_ms, end_ms }) => [operation, start_ms, Math.min(end_ms, start_ms + (each_ms ?? Infinity))];
    const list = question.like ? { hits: this.alike.hits.map(cut) } : await json(`playlist?${query({ ...question, each_ms })}`);
    if (list.hits.length) playAll(list, address);
    else await this.ask(question); // they have gone meanwhile
  }

  async showExample(key, signal) {
    const [video, frame, track_id] = key.split("-").map(Number);
    const view = await json(`videos/${video}/frames/${frame}/view?${query({ track_id })}`, { signal });
    const title = view.track_id === null ? "Scenes like this one" : "Instruments like this one";
    this.like = { key, view };
    byId("like-picture").replaceChildren(closeUp(view));
    byId("like-title").textContent = title;
    byId("like-watch").href = playerAddress(view.operation, view.at_ms, { back: this.address });
    byId("like-name").onclick = () => askWhatItIs(view, []);
    byId("like").hidden = false;
    loadPictures();
  }
}
