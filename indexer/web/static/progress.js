// A surgeon's progress: one measure or rating over their cases, against the department's range.

import { compareAddress, playerAddress, progressAddress } from "./addresses.js";
import { archive } from "./archive.js";
import { columnFields, surgeonOptions } from "./case-filters.js";
import { byId, element, tableRow } from "./common.js";
import { progressChart } from "./progress-chart.js";
import { json, Latest, query } from "./server.js";
import { user } from "./user.js";
import { counted, titleOf } from "./wording.js";

const MIN_CHART_WIDTH = 280;
const NO_SURGEONS = "The case list names no surgeons. An administrator can set its column, as operations.surgeon_column.";
const KEPT_BLIND = "You rate operations without knowing the surgeon. So this shows only the cases that you have rated.";
const ENDS_BLINDING = "This shows you who did each case. A rating that you give to one of them later does not count as blind.";

export class Progress {
  tab = "to-progress";
  requests = new Latest();
  form = byId("progress-form");
  answer = null;

  constructor() {
    this.form.onchange = this.form.onsubmit = (event) => {
      event.preventDefault();
      if (!this.form.checkValidity()) return; // a date is half typed
      if (event.target.name === "surgeon") this.form.interval.value = "";
      this.typed = progressAddress(Object.fromEntries(new FormData(this.form)));
      location.hash = this.typed;
    };
    byId("progress-cases").onchange = () => this.offerComparison();
    archive.addEventListener("change", () => this.listChoices());
    addEventListener("resize", () => !byId("progress").hidden && this.drawChart());
  }

  listChoices() {
    this.form.surgeon.replaceChildren(new Option("Choose…", ""), ...surgeonOptions());
    byId("progress-columns").replaceChildren(...columnFields("progress"));
    this.typed = null;
  }

  async open(values) {
    const asked = Object.fromEntries(values);
    const { surgeons, is_kept_blind } = archive.cases;
    // The fields are not written back while someone may be typing in one.
    if (progressAddress(asked) !== this.typed) {
      for (const field of this.form.querySelectorAll("[name]")) field.value = asked[field.name] ?? "";
    }
    this.typed = null;
    const warning = is_kept_blind ? KEPT_BLIND : user.may("annotate") && ENDS_BLINDING;
    byId("progress-note").textContent = surgeons.length ? warning || "" : NO_SURGEONS;
    this.form.hidden = !surgeons.length;
    byId("progress-answer").hidden = true;
    byId("progress-choices").disabled = !asked.surgeon;
    this.requests.abort();
    this.answer = null;
    if (asked.surgeon) this.show(await json(`progress?${query(asked)}`, { signal: this.requests.next() }), asked);
  }

  close() {
    this.requests.abort();
  }

  show(answer, asked) {
    const { cases, measure, measures, intervals, min_peers } = answer;
    Object.assign(this, { answer, asked });
    this.form.measure.replaceChildren(...measures.map(({ column, label }) => new Option(label, column)));
    this.form.measure.value = measure.column;
    this.form.interval.replaceChildren(...intervals.map((name, index) => new Option(name, index ? name : "")));
    this.form.interval.value = asked.interval ?? "";
    const measured = cases.filter(({ value }) => value !== null).length;
    byId("progress-title").textContent = `${measure.label} (${measure.unit})`;
    byId("progress-meaning").textContent = `${measure.meaning} ${measure.direction}`;
    byId("progress-count").textContent = cases.length ? `It is known for ${measured} of ${counted(cases.length, "case")}.` : "No case fits.";
    byId("progress-min-peers").textContent = min_peers;
    byId("progress-plot").hidden = !measured;
    byId("progress-list").hidden = !cases.length;
    const header = tableRow("th", ["", "Case", "Operation", measure.label, "Department's median", "Its range", "Compared with"]);
    byId("progress-cases").replaceChildren(header, ...cases.map((one) => this.rowOf(one)).reverse());
    byId("progress-answer").hidden = false;
    this.offerComparison();
    this.drawChart();
  }

  addressOf({ operation }) {
    return playerAddress(operation, 0, { back: progressAddress(this.asked) });
  }

  rowOf(one) {
    const { texts } = one;
    return tableRow("td", [
      element("input", { type: "checkbox", value: one.operation, ariaLabel: `Choose case ${one.position}` }),
      one.position,
      element("a", { href: this.addressOf(one) }, titleOf(one)),
      texts.value ?? "–",
      texts.department_median ?? "–",
      texts.department_low ? `${texts.department_low} to ${texts.department_high}` : "–",
      counted(one.compared_with, "operation"),
    ]);
  }

  drawChart() {
    if (!this.answer || byId("progress-plot").hidden) return;
    const holder = byId("progress-chart");
    holder.replaceChildren(progressChart(this.answer.cases, this.answer.measure, Math.max(holder.clientWidth, MIN_CHART_WIDTH), (one) => this.addressOf(one)));
  }

  offerComparison() {
    const chosen = [...byId("progress-cases").querySelectorAll(":checked")].map((box) => box.value).reverse();
    const compare = byId("progress-compare");
    compare.disabled = chosen.length !== 2;
    compare.onclick = () => (location.hash = compareAddress({ first: chosen[0], second: chosen[1], interval: this.asked.interval }));
  }
}
