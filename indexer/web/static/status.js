// The status screen: what is indexed, waiting and set aside, and how the last night and the last backup went.

import { byId, element, tableRow } from "./common.js";
import { json, Latest } from "./server.js";
import { counted, length, paragraph } from "./wording.js";

const HOUR_MS = 3_600_000;
const OVERDUE_MS = 26 * HOUR_MS; // as in the example alerts
const RESULTS = { "never run": "None is recorded", unfinished: "Has not finished", succeeded: "Succeeded", failed: "Failed" };

const capital = (text) => text[0].toUpperCase() + text.slice(1);
const when = (time) => new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
const hours = (ms) => (ms < 2 * HOUR_MS ? length(ms) : counted(Math.round(ms / HOUR_MS), "hour"));

function card(title, headline, lines, mood = "") {
  const details = lines.filter(Boolean).map((line) => element("p", { className: "quiet" }, line));
  return element("section", { className: `panel ${mood}`, ariaLabel: title }, element("h2", {}, title), element("strong", {}, headline), ...details);
}

function videoCard([state, { count, duration_ms }]) {
  return card(capital(state), counted(count, "video"), [duration_ms > 0 && hours(duration_ms)]);
}

function jobCard(title, { result, started_at, finished_at, last_success_at, planned_videos, indexed_videos }) {
  const isOverdue = started_at && Date.now() - new Date(started_at) > OVERDUE_MS;
  const lines = [
    started_at && `Started ${when(started_at)}${finished_at ? `, and took ${hours(new Date(finished_at) - new Date(started_at))}` : ""}.`,
    planned_videos !== null && `Indexed ${indexed_videos.toLocaleString("en")} of ${counted(planned_videos, "video")}.`,
    result !== "succeeded" && last_success_at && `The last success was ${when(last_success_at)}.`,
  ];
  if (isOverdue) return card(title, `Overdue. The last one ${RESULTS[result].toLowerCase()}`, lines, "bad");
  return card(title, RESULTS[result], lines, { succeeded: "good", failed: "bad" }[result]);
}

function section(title, children) {
  return children.length ? [element("h2", {}, title), ...children] : [];
}

function problemTable({ problems, problem_count }) {
  if (!problems.length) return [];
  const rows = problems.map(({ file_id, video_id, problem }) => tableRow("td", [file_id, video_id ?? "", problem]));
  const more = problem_count > problems.length ? `These are the first of ${counted(problem_count, "file")}. ` : "";
  return [
    element("table", {}, tableRow("th", ["File", "Video", "Problem"]), ...rows),
    paragraph(`${more}On the server, \`indexer status --all\` gives their paths.`),
  ];
}

function thingsToDo({ outdated, upgrades, attention_count }) {
  return [
    ...Object.entries(outdated).map(([reason, count]) => `To be indexed again: ${counted(count, "video")} (${reason}).`),
    ...upgrades,
    ...(attention_count ? [`A change of the archive has disturbed ${counted(attention_count, "annotation")}. See \`indexer status\`.`] : []),
  ];
}

function recipeLine({ recipe, model, fps, live_videos }) {
  return `Recipe ${recipe}: the model ${model}, at ${fps} frames a second, for ${counted(live_videos, "video")}.`;
}

export class Status {
  tab = "to-status";
  requests = new Latest();

  async open() {
    byId("status").replaceChildren();
    const status = await json("status", { signal: this.requests.next() });
    byId("status").replaceChildren(
      element("h1", {}, "Status"),
      element("div", { className: "figures" }, ...Object.entries(status.videos).map(videoCard)),
      element("div", { className: "figures jobs" }, jobCard("Last night", status.night), jobCard("Last backup", status.backup)),
      ...section("To do", thingsToDo(status).map(paragraph)),
      ...section("Files with problems", problemTable(status)),
      ...section("Models in use", status.recipes.filter((recipe) => recipe.live_videos).map(recipeLine).map(paragraph)),
    );
  }

  close() {
    this.requests.abort();
  }
}
