// The archive's names. Teaching changes them, so the views draw them again at each "change" event.

import { json } from "./server.js";

class Archive extends EventTarget {
  isLoaded = false;
  instruments = [];
  scenes = [];
  marks = []; // only their names

  canRecognise(name) {
    return [...this.instruments, ...this.scenes].some((other) => other.name === name && other.known);
  }

  async refresh() {
    const [names, cases] = await Promise.all([json("archive"), json("cases/filters")]);
    Object.assign(this, names, { cases, isLoaded: true });
    this.dispatchEvent(new Event("change"));
  }
}

export const archive = new Archive();
