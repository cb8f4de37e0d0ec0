// Draws a surgeon's cases as points, in front of the department's range.

import { clock, titleOf } from "./wording.js";

const MARGIN = { left: 62, right: 12, top: 12, bottom: 42 };
const HEIGHT = 340;
const CLOCK_STEPS = [1, 2, 5, 10, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200].map((seconds) => seconds * 1000);

function shape(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

function roundStep(least) {
  const power = 10 ** Math.floor(Math.log10(least));
  return [1, 2, 5, 10].map((factor) => factor * power).find((step) => step >= least);
}

// Returns round values that cover the numbers. A rating gets its whole scale, and what cannot be negative starts at 0.
function ticksFor(numbers, { format, scale }) {
  const low = scale?.lowest ?? Math.min(0, ...numbers);
  const high = scale?.highest ?? Math.max(0, ...numbers);
  const least = (high - low || 1) / 6;
  const step = (format === "clock" && CLOCK_STEPS.find((one) => one >= least)) || roundStep(least);
  const [first, last] = [Math.floor(low / step), Math.ceil(high / step)];
  return Array.from({ length: Math.max(last - first, 1) + 1 }, (_, index) => (first + index) * step);
}

function tickText(value, { format }) {
  if (format === "clock") return clock(value);
  return value.toLocaleString("en", { style: format.endsWith("%") ? "percent" : "decimal", maximumSignificantDigits: 4 });
}

// `addressOf` gives the link of a case's point.
export function progressChart(cases, measure, width, addressOf) {
  const numbers = cases.flatMap((one) => [one.value, one.department_low, one.department_high]).filter((value) => value !== null);
  const ticks = ticksFor(numbers, measure);
  const [right, bottom] = [width - MARGIN.right, HEIGHT - MARGIN.bottom];
  const column = (right - MARGIN.left) / cases.length;
  const x = (position) => MARGIN.left + (position - 0.5) * column;
  const y = (value) => bottom - ((value - ticks[0]) / (ticks.at(-1) - ticks[0])) * (bottom - MARGIN.top);
  const label = `${measure.label} for each case. The table below has the same figures.`;
  const chart = shape("svg", { viewBox: `0 0 ${width} ${HEIGHT}`, class: "chart", role: "group", "aria-label": label });

  // Each case has a range of its own, because the cases may be of different procedures.
  for (const one of cases.filter(({ department_median }) => department_median !== null)) {
    const [left, top, middle] = [x(one.position) - column / 2, y(one.department_high), y(one.department_median)];
    chart.append(
      shape("rect", { class: "range", x: left, y: top, width: column, height: y(one.department_low) - top }),
      shape("line", { class: "median", x1: left, x2: left + column, y1: middle, y2: middle }),
    );
  }
  for (const tick of ticks) {
    chart.append(
      shape("line", { class: "grid", x1: MARGIN.left, x2: right, y1: y(tick), y2: y(tick) }),
      shape("text", { x: MARGIN.left - 8, y: y(tick) + 4, "text-anchor": "end" }, tickText(tick, measure)),
    );
  }
  const every = Math.max(roundStep(40 / column), 1);
  for (const { position } of cases.filter((one) => one.position % every === 0)) {
    chart.append(shape("text", { x: x(position), y: bottom + 18, "text-anchor": "middle" }, position));
  }
  chart.append(shape("text", { x: (MARGIN.left + right) / 2, y: HEIGHT - 4, "text-anchor": "middle" }, "Cases, oldest first"));

  const radius = Math.min(Math.max(column / 2, 2.5), 6);
  for (const one of cases.filter(({ value }) => value !== null)) {
    const point = shape("circle", { cx: x(one.position), cy: y(one.value), r: radius });
    chart.append(shape("a", { href: addressOf(one) }, shape("title", {}, `${titleOf(one)}: ${one.texts.value}`), point));
  }
  return chart;
}
