// Requests to the server.

export function query(values) {
  return new URLSearchParams(Object.entries(values).filter(([, value]) => value !== null && value !== undefined && value !== ""));
}

export async function request(path, options) {
  const response = await fetch(`api/${path}`, options);
  if (response.ok) return response;
  const isJson = response.headers.get("content-type") === "application/json";
  const { error: message, needs_login } = isJson ? await response.json() : { error: await response.text() };
  if (needs_login) location.replace(`login.html${location.hash}`);
  throw Object.assign(new Error(message ?? response.statusText), { status: response.status });
}

export const json = async (path, options) => (await request(path, options)).json();

export function post(path, values, signal) {
  return json(path, { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(values), signal });
}

// Of a series of requests, only the latest may change the page.
export class Latest {
  #controller = new AbortController();

  abort() {
    this.#controller.abort();
  }

  // Aborts the request before, and returns the signal for the next.
  next() {
    this.abort();
    this.#controller = new AbortController();
    return this.#controller.signal;
  }
}
