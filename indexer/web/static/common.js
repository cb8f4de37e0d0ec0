// What the views share. Text only ever enters the page as text.

export const byId = (id) => document.getElementById(id);

export function element(tag, { style, dataset, ...properties } = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  Object.assign(made.style, style);
  Object.assign(made.dataset, dataset);
  made.append(...children);
  return made;
}

export const dot = (colour) => element("span", { className: "dot", style: { background: colour } });
export const button = (title, onclick, properties) => element("button", { type: "button", onclick, ...properties }, title);
export const link = (title, href, properties) => element("a", { className: "button", href, ...properties }, title);
export const tableRow = (tag, cells) => element("tr", {}, ...cells.map((cell) => element(tag, {}, cell)));

export function chip(type, name, value, title, colour) {
  return element("label", { className: "chip" }, element("input", { type, name, value }), colour ? dot(colour) : "", title);
}

// Leaves the browser's own shortcuts alone, and the keys that are meant for a dialog.
export const isForThePage = (event) => !(event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]"));

// Runs the work with the buttons disabled, so that a second click does not start it again.
export async function whileDisabled(buttons, work) {
  for (const one of buttons) one.disabled = true;
  try {
    return await work();
  } finally {
    for (const one of buttons) one.disabled = false;
  }
}
