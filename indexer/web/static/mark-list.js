// The list of marks beneath the player, with the time for each name, and the files to export and import.

import { button, byId, dot, element, link, tableRow } from "./common.js";
import { showNotice } from "./messages.js";
import { json } from "./server.js";
import { counted, paragraph, timesOf } from "./wording.js";

const FORMATS = { csv: "CSV", vtt: "WebVTT", eaf: "ELAN" };
const quiet = (text) => element("span", { className: "quiet" }, text);
const day = (time) => new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });

function duration(ms) {
  if (ms === null) return "";
  const seconds = Math.round(ms / 1000);
  return ms < 59_950 ? `${(ms / 1000).toFixed(1)} s` : `${Math.floor(seconds / 60)} min ${seconds % 60} s`;
}

export class MarkList {
  constructor({ onWatch, onEdit, onImport }) {
    Object.assign(this, { onWatch, onEdit, onImport });
    byId("to-marks").onclick = () => byId("marked").scrollIntoView();
    byId("import-marks").onclick = () => byId("marks-file").click();
    byId("marks-file").onchange = ({ target }) => this.import(target.files[0]).finally(() => (target.value = ""));
  }

  clear() {
    for (const id of ["mark-rows", "mark-totals", "import-notes"]) byId(id).replaceChildren();
    byId("no-marks").hidden = true;
  }

  show(operation, marks, totals) {
    this.operation = operation;
    byId("no-marks").hidden = marks.length > 0;
    byId("to-marks").textContent = `${counted(marks.length, "mark")} and export ↓`;
    byId("mark-rows").replaceChildren(...marks.map((mark) => this.row(mark)));
    const columns = ["total_ms", "mean_ms", "median_ms", "shortest_ms", "longest_ms"];
    const rows = totals.map((row) => tableRow("td", [row.name, row.author ?? "", row.occurrences, ...columns.map((key) => duration(row[key]))]));
    const titles = ["Name", "Marked by", "Count", "Total", "Mean", "Median", "Shortest", "Longest"];
    byId("mark-totals").replaceChildren(...(rows.length ? [tableRow("th", titles), ...rows] : []));
    byId("exports").replaceChildren(...[["marks", "The marks"], ["timeline", "The timeline"]].map(([what, title]) => {
      const links = Object.entries(FORMATS).map(([ending, format]) =>
        link(format, `api/operations/${operation}/export/${what}.${ending}`, { download: "", ariaLabel: `${title} as ${format}` }));
      return element("div", { className: "bar" }, element("span", {}, title), ...links);
    }));
  }

  row(mark) {
    const { name, occurrence, severity, comment, author, problem } = mark;
    const watch = button(mark.span ? timesOf(mark.span) : "No place", () => this.onWatch(mark), { disabled: !mark.span });
    const about = [occurrence && `no. ${occurrence}`, duration(mark.duration_ms), severity].filter(Boolean).join(" · ");
    const made = [author, day(mark.created_at), mark.changed_at && "edited"].filter(Boolean).join(", ");
    const text = element("div", {},
      element("div", {}, dot(mark.colour), " ", element("b", {}, name), ` ${about} `, quiet(made)),
      comment ? element("p", { className: "comment" }, comment) : "",
      problem ? element("div", { className: "warning" }, paragraph(`Check its times, because ${problem}.`)) : "");
    return element("li", {}, watch, text, mark.is_own ? button("Edit", () => this.onEdit(mark)) : "");
  }

  async import(file) {
    const type = file.name.toLowerCase().endsWith(".xlsx") ? "xlsx" : "csv";
    const request = { method: "POST", headers: { "Content-Type": "application/octet-stream" }, body: file };
    const { summary, notes } = await json(`operations/${this.operation}/marks/import?file_type=${type}`, request);
    byId("import-notes").replaceChildren(...notes.map(paragraph));
    showNotice(`Imported: ${summary}`);
    await this.onImport();
  }
}
