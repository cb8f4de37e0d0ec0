// The search form and the wall of thumbnails.

import { byId, chip, clock, element, json, length, query, titleOf } from "./common.js";

export class Search {
  form = byId("search").querySelector("form");
  loading = new AbortController();
  shown = null;

  constructor({ instruments, procedures, upgrades }) {
    byId("upgrades").hidden = !upgrades.length;
    byId("upgrades").append(...upgrades.map((line) => element("p", {}, line)));
    const chips = [chip("radio", "instrument", "", "All operations")];
    for (const { name, colour, known } of instruments.toSorted((a, b) => b.known - a.known)) {
      chips.push(chip("radio", "instrument", name, name, known && colour));
      if (!known) Object.assign(chips.at(-1), { className: "chip unknown", title: "The model cannot recognise this one." });
    }
    byId("instruments").append(...chips);
    byId("procedures").append(...procedures.map((name) => new Option(name)));
    for (const select of this.form.querySelectorAll("select")) {
      select.append(new Option("–", ""), ...instruments.filter(({ known }) => known).map(({ name }) => new Option(name)));
    }
    this.form.onchange = this.form.onsubmit = (event) => {
      event.preventDefault();
      byId("refinements").disabled = !this.form.instrument.value;
      location.hash = `/search?${query(Object.fromEntries(new FormData(this.form)))}`;
    };
    byId("more").onclick = () => this.load(byId("wall").children.length);
  }

  open(question) {
    byId("back").hash = byId("to-search").hash = `/search?${question}`;
    if (`${question}` === this.shown) {
      // Back from the player, with the wall as it was.
      for (const image of byId("wall").querySelectorAll("img:not([src])")) image.src = image.dataset.src;
      return;
    }
    this.shown = `${question}`;
    this.question = Object.fromEntries(question);
    for (const name of new Set([...this.form.elements].map((field) => field.name).filter(Boolean))) {
      this.form[name].value = this.question[name] ?? "";
    }
    byId("refinements").disabled = !this.question.instrument;
    this.form.within_seconds.parentElement.hidden = !this.question.then;
    this.load(0);
  }

  // A browser opens few connections, so other requests would queue behind the thumbnails.
  stopThumbnails() {
    for (const image of byId("wall").querySelectorAll("img[src]")) {
      if (image.complete) continue;
      image.dataset.src = image.src;
      image.removeAttribute("src");
    }
  }

  async load(skip) {
    this.loading.abort();
    this.loading = new AbortController();
    if (!skip) {
      this.stopThumbnails();
      byId("wall").replaceChildren();
    }
    const { hits, more, caveats } = await json(`search?${query({ ...this.question, skip })}`, { signal: this.loading.signal });
    byId("wall").append(...hits.map((hit) => this.card(hit)));
    byId("caveats").replaceChildren(...caveats.map((line) => element("p", {}, line)));
    byId("more").hidden = !more;
    const count = skip + hits.length;
    const noun = `${this.question.instrument ? "moment" : "operation"}${count === 1 ? "" : "s"}`;
    byId("found").textContent = count ? `${more ? "The first " : ""}${count} ${noun}, newest first` : "Nothing found";
  }

  card(hit) {
    const { operation, instrument, start_ms, end_ms } = hit;
    const src = `api/operations/${operation}/thumbnail?${query({ start_ms, end_ms, instrument })}`;
    const when = instrument ? `${instrument} at ${clock(start_ms)}, for ${length(end_ms - start_ms)}` : `${length(end_ms)} · ${operation}`;
    return element(
      "a",
      { className: "hit", href: `#/operation/${operation}?${query({ at: start_ms, until: instrument && end_ms })}` },
      element("img", { loading: "lazy", alt: "", src }),
      element("div", { title: titleOf(hit) }, titleOf(hit)),
      element("div", { className: "quiet" }, when),
    );
  }
}
