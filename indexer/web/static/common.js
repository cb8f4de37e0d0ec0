// What the views share. Text only ever enters the page as text.

export const byId = (id) => document.getElementById(id);

export function element(tag, { style, ...properties } = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  Object.assign(made.style, style);
  made.append(...children);
  return made;
}

export const dot = (colour) => element("span", { className: "dot", style: { background: colour } });

export function chip(type, name, value, title, colour) {
  return element("label", { className: "chip" }, element("input", { type, name, value }), colour ? dot(colour) : "", title);
}

export function query(values) {
  return new URLSearchParams(Object.entries(values).filter(([, value]) => value !== null && value !== undefined && value !== ""));
}

export async function request(path, options) {
  const response = await fetch(`api/${path}`, options);
  if (response.ok) return response;
  const isJson = response.headers.get("content-type") === "application/json";
  throw new Error(isJson ? (await response.json()).error : await response.text());
}

export const json = async (path, options) => (await request(path, options)).json();

export function showError(error) {
  if (error?.name === "AbortError") return;
  byId("error").hidden = !error;
  byId("error").textContent = error instanceof TypeError ? "The server does not answer. Is `indexer serve` running?" : error?.message;
}

export function clock(ms) {
  const seconds = Math.floor(ms / 1000);
  const two = (number) => String(Math.floor(number)).padStart(2, "0");
  return `${Math.floor(seconds / 3600)}:${two((seconds / 60) % 60)}:${two(seconds % 60)}`;
}

export function length(ms) {
  return ms < 90_000 ? `${Math.round(ms / 1000)} s` : `${Math.round(ms / 60_000)} min`;
}

export function titleOf({ procedure, recorded_at }) {
  const day = new Date(recorded_at).toLocaleDateString(undefined, { day: "numeric", month: "short", year: "numeric" });
  return `${day} · ${procedure ?? "Operation"}`;
}
