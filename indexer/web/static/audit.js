// A reviewer says what is really in random frames, and sees how often the model agrees.

import { archive } from "./archive.js";
import { byId, chip, tableRow } from "./common.js";
import { showError } from "./messages.js";
import { json, post } from "./server.js";
import { percent } from "./wording.js";

function rate(row, name) {
  if (row[name] === null) return "unknown";
  return `${percent(row[name])} (${percent(row[`${name}_low`])} to ${percent(row[`${name}_high`])})`;
}

export class Audit {
  tab = "to-audit";
  form = byId("audit").querySelector("form");

  constructor() {
    archive.addEventListener("change", () => {
      byId("visible").replaceChildren(...archive.instruments.map(({ name, colour }) => chip("checkbox", "visible", name, name, colour)));
    });
    byId("sample").onload = () => (byId("save").disabled = false);
    byId("sample").onerror = () => showError(new Error("This frame's file cannot be read now. Choose Cannot tell."));
    byId("skip").onclick = () => this.open();
    this.form.onsubmit = async (event) => {
      event.preventDefault();
      byId("save").disabled = true;
      this.show(await post("audit", { ...this.frame, visible: new FormData(this.form).getAll("visible") }));
    };
  }

  async open() {
    byId("save").disabled = true; // until the frame is on the screen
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
      tableRow("th", ["Instrument", "Visible in", "Detections that are right (95% interval)", "Visible ones that it finds"]),
      ...instruments.map((row) => tableRow("td", [row.instrument, row.visible, rate(row, "precision"), rate(row, "recall")])),
    );
  }
}
