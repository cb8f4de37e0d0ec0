// Tables of saved ratings, and of the agreement between raters.

import { button, element, tableRow } from "./common.js";
import { user } from "./user.js";
import { clock } from "./wording.js";

const groups = (rows, keyOf) => [...Map.groupBy(rows, keyOf).values()];
const note = (text) => element("p", { className: "quiet" }, text);
const table = (...rows) => element("div", { className: "scrolling" }, element("table", {}, ...rows));

function stretchOf({ whole_operation, start_ms, end_ms }) {
  if (start_ms === null) return "footage that is gone";
  return whole_operation ? "whole operation" : `${clock(start_ms)} to ${clock(end_ms)}`;
}

// Returns a table for each stretch and wording of a form, in which each rater has a column.
export function ratingTables(ratings, withdraw) {
  return groups(ratings, (rating) => `${rating.form_version} ${rating.start_ms} ${rating.end_ms}`).map((group) => {
    const [{ form, spec, highest }] = group;
    const row = (title, cell, tag = "td") => tableRow(tag, [title, ...group.map(cell)]);
    const own = group.find(({ rater }) => rater === user.name);
    return element(
      "section",
      {},
      element("h2", {}, `${form}, ${stretchOf(group[0])}`),
      table(
        row("Item", ({ rater, blind }) => (blind ? rater : `${rater} (not blind)`), "th"),
        ...spec.items.map(({ name }, index) => row(name, ({ scores }) => scores[index] ?? "not judged")),
        row("Mean score", ({ mean_score }) => mean_score.toFixed(1)),
        group.some(({ total }) => total !== null) ? row(`Total, of ${highest * spec.items.length}`, ({ total }) => total ?? "incomplete") : "",
      ),
      ...group.filter(({ comment }) => comment).map(({ rater, comment }) => element("p", { className: "comment" }, element("b", {}, `${rater}: `), comment)),
      ...group.filter(({ problem }) => problem).map(({ rater, problem }) => note(`The rating by ${rater} needs attention: ${problem}.`)),
      own ? button("Withdraw my rating", () => withdraw(own)) : "",
    );
  });
}

function iccOf({ icc, icc_low, icc_high, withheld }) {
  if (icc === null) return `Withheld: ${withheld}`;
  return icc_low === null || icc_high === null ? icc.toFixed(2) : `${icc.toFixed(2)} (${icc_low.toFixed(2)} to ${icc_high.toFixed(2)})`;
}

export function agreementTables(rows) {
  if (!rows.length) return [note("Nobody has rated anything yet.")];
  const sections = groups(rows, (row) => row.form_version).flatMap((group) => {
    const [first] = group;
    const hasOthers = rows.some(({ form, form_version }) => form === first.form && form_version !== first.form_version);
    const title = element("h2", {}, hasOthers ? `${first.form}, version ${first.form_version}` : first.form);
    if (group.every(({ icc }) => icc === null)) return [title, note(`${iccOf(first)}. It has ${first.stretches}.`)];
    const lines = group.map((row) => tableRow("td", [row.item, element("span", { title: row.model ?? "" }, iccOf(row)), row.stretches]));
    return [title, table(tableRow("th", ["Item", "ICC (95% interval)", "Stretches"]), ...lines)];
  });
  const meaning = "The intraclass correlation (ICC) is 1 if the raters always agree, and near 0 if they agree only by chance. Below 0.5 is usually called poor, and above 0.75 good. It covers the whole archive.";
  return [...sections, note(meaning)];
}
