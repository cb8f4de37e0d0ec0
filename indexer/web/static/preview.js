// The dialog that shows how good a teaching is and what it will change, and then applies it.

import { searchAddress } from "./addresses.js";
import { archive } from "./archive.js";
import { button, byId, element, link } from "./common.js";
import { undoButton } from "./corrections.js";
import { explanationOf } from "./messages.js";
import { json, Latest, post } from "./server.js";
import { counted, length, paragraph, percent } from "./wording.js";

const PROGRESS_MS = 1000;
const dialog = byId("preview");
const requests = new Latest();

function figure(share, meaning, term) {
  const value = element("strong", {}, share === null ? "?" : percent(share));
  return element("div", { className: "figure" }, value, element("span", {}, meaning), element("span", { className: "quiet" }, term));
}

function warningFor(taught, advised) {
  if (!taught.recognisable) return `These are too few examples to find others. Only what you ticked is named ${taught.name}.`;
  if (taught.has_too_few) return `These are too few examples to rely on. Tick ${advised.examples} or more, from at least ${advised.operations} operations.`;
  return taught.precision === null ? "Cross some that look alike but are wrong, so that the precision can be estimated." : null;
}

function quality(taught, advised) {
  const { name, examples, operations, counter_examples, precision, recall } = taught;
  const warning = warningFor(taught, advised);
  const figures = [
    element("div", { className: "figures" }, figure(precision, `of what it calls ${name} is right`, "Precision"), figure(recall, "of the real ones are found", "Recall")),
    element("p", { className: "quiet" }, "These are estimates from your answers. Each operation was judged without its own examples."),
  ];
  return [
    paragraph(`${name} has ${counted(examples, "example")} from ${counted(operations, "operation")}, and ${counted(counter_examples, "counter-example")}.`),
    element("div", { className: "warning" }, warning ? paragraph(warning) : ""),
    ...(recall === null ? [] : figures),
  ];
}

function changes({ renamed, scenes, operations, is_estimate }, title) {
  const about = is_estimate ? "about " : "";
  const lines = [
    ...renamed.map((change) => `${change.old} → ${change.new}: ${about}${counted(change.tracks, "sighting")}`),
    ...scenes.map(({ name, change_ms }) => `${name}: ${about}${length(Math.abs(change_ms))} ${change_ms > 0 ? "more" : "less"}`),
  ];
  if (!lines.length) return [element("h2", {}, "No name changes")];
  return [element("h2", {}, `${title} in ${about}${counted(operations, "operation")}`), element("ul", {}, ...lines.map((line) => element("li", {}, line)))];
}

function show(title, body, buttons) {
  byId("preview-title").textContent = title;
  byId("preview-body").replaceChildren(...body);
  byId("preview-buttons").replaceChildren(...buttons);
  buttons.at(-1)?.focus({ preventScroll: true });
}

const closer = (title) => button(title, () => dialog.close());
const showFailure = (error) => show("That did not work", [element("div", { className: "warning" }, explanationOf(error))], [closer("Back")]);

// Empties the draft, and returns the button that undoes its teaching. That gives the answers back, so no work is lost.
function handOver(draft, teaching) {
  const given = draft?.given;
  draft?.discard();
  const afterwards = () => {
    if (draft) draft.given = given;
    dialog.close();
  };
  return teaching ? undoButton(teaching, { afterwards }) : "";
}

async function apply(draft) {
  const bar = element("progress");
  show("Applying it to the whole archive…", [bar, paragraph("Searches go on meanwhile. If you close this page, it still finishes.")], []);
  const showProgress = ({ share }) => share && (bar.value = share);
  const timer = setInterval(() => json("teaching/progress").then(showProgress, () => {}), PROGRESS_MS);
  try {
    const report = await post("teaching/apply", { answers: draft?.answers ?? [] });
    const undo = handOver(draft, report.teaching);
    const results = searchAddress({ instrument: draft?.name });
    await archive.refresh();
    const isLearnt = report.names.every(({ recognisable }) => recognisable);
    const reach = isLearnt ? "Videos that are indexed later get it too." : "A name with too few examples is given only to what you ticked.";
    const done = paragraph(`Searches, timelines and reports show it now. ${reach}`);
    show("It is taught", [done, ...changes(report, "It changed names")], [undo, link("See the results", results, { className: "button primary" })]);
    // The wall behind the dialog is out of date now.
    dialog.onclose = () => location.hash.startsWith("#/teach/") && (location.hash = "#/teach");
    if (!dialog.open) dialog.showModal();
  } catch (error) {
    showFailure(error);
    if (!dialog.open) dialog.showModal();
  } finally {
    clearInterval(timer);
  }
}

// Without a draft, it only learns from the corrections so far.
export async function previewAndApply(draft) {
  const answers = draft?.answers ?? [];
  const signal = requests.next();
  show("Checking your answers…", [element("progress")], [closer("Cancel")]);
  dialog.onclose = () => requests.abort();
  dialog.showModal();
  try {
    const [report, { advised }] = await Promise.all([post("teaching/preview", { answers }, signal), json("teaching", { signal })]);
    const notes = report.notes.map((note) => Object.assign(paragraph(note), { className: "quiet" }));
    const body = [...report.names.flatMap((taught) => quality(taught, advised)), ...changes(report, "It will change names"), ...notes];
    const go = button("Apply to the whole archive", () => apply(draft), { className: "primary" });
    show("Before you apply it", body, [closer("Keep teaching"), go]);
  } catch (error) {
    if (!signal.aborted) showFailure(error);
  }
}
