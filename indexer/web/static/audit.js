// A reviewer says what is really in random frames, and sees how often the model agrees.

import { archive } from "./archive.js";
import { byId, chip, element, isForThePage, tableRow } from "./common.js";
import { showError } from "./messages.js";
import { json, Latest, post } from "./server.js";
import { percent } from "./wording.js";

const NOTHING = "No instrument";
const NOTHING_KEY = "0";
const SPARE_KEYS = "abcdefghijklmnopqrstuvwxyz123456789";

// Gives each name the first of its letters that is still free. New names come last, so they change no other's key.
function keysOf(names) {
  const free = new Set(SPARE_KEYS);
  return names.map((name) => [...name.toLowerCase(), ...SPARE_KEYS].find((key) => free.delete(key)));
}

function withKey(label, key) {
  if (!key) return label;
  label.control.ariaKeyShortcuts = label.control.dataset.key = key;
  label.append(element("kbd", { className: "keys", ariaHidden: "true" }, key.toUpperCase()));
  return label;
}

export class Audit {
  tab = "to-audit";
  form = byId("audit").querySelector("form");
  requests = new Latest();
  frame = null; // the frame on the screen; null while another one loads
  back = 0; // how many answers the reviewer has gone back
  isBusy = false;

  constructor() {
    archive.addEventListener("change", () => this.listInstruments());
    byId("skip").onclick = () => this.load(Math.max(this.back - 1, 0));
    byId("earlier").onclick = () => this.load(this.back + 1);
    this.form.onchange = ({ target }) => this.ticked(target);
    this.form.onsubmit = (event) => {
      event.preventDefault();
      return this.save();
    };
    addEventListener("keydown", (event) => this.press(event));
  }

  open() {
    return this.load(0);
  }

  close() {
    this.requests.abort();
  }

  get boxes() {
    return [...byId("visible").querySelectorAll("input")];
  }

  listInstruments() {
    const keys = keysOf(archive.instruments.map(({ name }) => name));
    byId("visible").replaceChildren(
      ...archive.instruments.map(({ name, colour }, index) => withKey(chip("checkbox", "visible", name, name, colour), keys[index])),
      withKey(chip("checkbox", "nothing", "", NOTHING), NOTHING_KEY),
    );
  }

  // "No instrument" and an instrument exclude each other.
  ticked(box) {
    for (const other of this.boxes) if (other.name !== box.name) other.checked = false;
    this.enable();
  }

  // Ticks belong to the picture on the screen, and only an answer with a tick can be saved.
  enable() {
    byId("visible").disabled = this.isBusy || !this.frame;
    byId("save").disabled = byId("visible").disabled || !this.boxes.some((box) => box.checked);
    byId("skip").disabled = byId("earlier").disabled = this.isBusy;
  }

  // Sends a request. If it fails, the frame and its ticks stay as they were.
  async ask(request, again) {
    if (this.isBusy) return null;
    this.form.focus({ preventScroll: true }); // a control loses the focus when it is disabled
    this.isBusy = true;
    this.enable();
    try {
      return await request(this.requests.next());
    } catch (error) {
      showError(error, again);
      return null;
    } finally {
      this.isBusy = false;
      this.enable();
    }
  }

  async load(back) {
    const answer = await this.ask((signal) => json(back ? `audit?back=${back}` : "audit", { signal }), () => this.load(back));
    if (answer) await this.show(answer, back);
  }

  async save() {
    if (byId("save").disabled) return;
    const values = { ...this.frame, visible: new FormData(this.form).getAll("visible") };
    const answer = await this.ask((signal) => post("audit", values, signal), () => this.save());
    if (answer) await this.show(answer, 0);
  }

  async show(answer, back) {
    const { frame, visible, accuracy } = answer;
    this.frame = null;
    this.back = back;
    for (const box of this.boxes) box.checked = back > 0 && (visible.includes(box.value) || (!box.value && !visible.length));
    byId("save").textContent = back ? "Save the correction" : "Save and next";
    byId("skip").textContent = back ? "Leave it" : "Cannot tell";
    byId("correcting").hidden = !back;
    this.enable();
    this.showAccuracy(accuracy);
    showError(frame ? null : new Error("There is no analysed frame left to review."));

    // A new element, because an old one would go on showing its picture until the next had loaded.
    const picture = element("img", { id: "sample", alt: "A frame to review", hidden: true });
    byId("sample").replaceWith(picture);
    if (!frame) return;
    picture.src = `api/videos/${frame.video_id}/frames/${frame.frame_index}`;
    const isLoaded = await picture.decode().then(() => true, () => false);
    if (!picture.isConnected || byId("audit").hidden) return;
    if (!isLoaded) return showError(new Error("This frame cannot be read now. You can also pass over it."), () => this.show(answer, back));
    picture.hidden = false;
    this.frame = frame;
    this.enable();
  }

  showAccuracy({ frames, instruments, min_precision, min_recall }) {
    byId("reviewed").textContent = `Frames reviewed: ${frames.toLocaleString("en")}.`;
    byId("rule").textContent = `The model is validated for an instrument when the lower limits reach ${percent(min_precision)} for precision and ${percent(min_recall)} for recall.`;
    byId("accuracy").hidden = !instruments.length;
    byId("accuracy").replaceChildren(
      tableRow("th", ["Instrument", "Precision: detections that are right", "Recall: visible ones that it finds", "Result"]),
      ...instruments.map((row) => tableRow("td", [row.instrument, row.precision_text, row.recall_text, row.verdict])),
    );
  }

  press(event) {
    const { target, key } = event;
    if (byId("audit").hidden || !isForThePage(event)) return;
    if (key === "Enter" && target.matches("a, button, summary")) return;
    const box = this.boxes.find((one) => one.dataset.key === key.toLowerCase());
    // Enter on an instrument that has no tick ticks it. Anywhere else it saves.
    const forEnter = this.boxes.includes(target) && !target.checked ? target : byId("save");
    const control = box ?? { Enter: forEnter, ArrowLeft: byId("earlier"), ArrowRight: byId("skip") }[key];
    if (!control) return;
    event.preventDefault();
    if (box) this.form.focus({ preventScroll: true });
    if (!event.repeat) control.click();
  }
}
