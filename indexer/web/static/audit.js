// A reviewer says what is really in random frames, and sees how often the model agrees.

import { byId, chip, element, json, showError } from "./common.js";

function rate(row, name) {
  const percent = (key) => `${Math.round(100 * row[key])}%`;
  return row[name] === null ? "unknown" : `${percent(name)} (${percent(`${name}_low`)} to ${percent(`${name}_high`)})`;
}

const line = (tag, cells) => element("tr", {}, ...cells.map((cell) => element(tag, {}, cell)));

export class Audit {
  form = byId("audit").querySelector("form");

  constructor({ instruments }) {
    byId("visible").append(...instruments.map(({ name, colour }) => chip("checkbox", "visible", name, name, colour)));
    byId("sample").onload = () => (byId("save").disabled = false);
    byId("sample").onerror = () => showError(new Error("This frame's file cannot be read now. Choose Cannot tell."));
    byId("skip").onclick = () => this.open();
    this.form.onsubmit = async (event) => {
      event.preventDefault();
      byId("save").disabled = true;
      const body = JSON.stringify({ ...this.frame, visible: new FormData(this.form).getAll("visible") });
      this.show(await json("audit", { method: "POST", headers: { "Content-Type": "application/json" }, body }));
    };
  }

  async open() {
    this.show(await json("audit"));
  }

  show({ frame, accuracy }) {
    this.frame = frame;
    this.form.reset();
    byId("save").disabled = true;
    showError(frame ? null : new Error("There is no analysed frame left to review."));
    byId("sample").hidden = !frame;
    if (frame) byId("sample").src = `api/videos/${frame.video_id}/frames/${frame.frame_index}`;
    const { frames, min_frames, instruments } = accuracy;
    const needed = frames < min_frames ? ` Reports call the model validated from ${min_frames} on.` : "";
    byId("progress").textContent = `Frames reviewed: ${frames}.${needed}`;
    byId("accuracy").hidden = !instruments.length;
    byId("accuracy").replaceChildren(
      line("th", ["Instrument", "Visible in", "Detections that are right (95% interval)", "Visible ones that it finds"]),
      ...instruments.map((row) => line("td", [row.instrument, row.visible, rate(row, "precision"), rate(row, "recall")])),
    );
  }
}
