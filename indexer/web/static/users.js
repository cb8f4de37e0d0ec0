// The administrator's view: the accounts, and the access log.

import { button, byId, element, tableRow } from "./common.js";
import { showNotice } from "./messages.js";
import { json, Latest, post, query } from "./server.js";
import { user } from "./user.js";

const ROLES = ["viewer", "reviewer", "admin"];
const TICKS = { paths: "Paths and unredacted pictures", surgeons: "Surgeons' names", is_disabled: "Disabled" };
const ACTIONS = { watch: "Watched", export: "Exported", change: "Changed", login: "Login" };

// The server sends its own local time, which is shown as it is.
const localTime = (text) => text?.slice(0, 19).replace("T", " ") ?? "never";

export class Users {
  tab = "to-users";
  #filters = byId("log-filters");
  #latest = new Latest();

  constructor() {
    this.#filters.onsubmit = (event) => {
      event.preventDefault();
      return this.#showLog();
    };
  }

  async open() {
    await Promise.all([this.#showAccounts(), this.#showLog()]);
  }

  async #showAccounts() {
    const { users } = await json("users");
    const titles = tableRow("th", ["Name", "Role", ...Object.values(TICKS), "Last login", ""]);
    byId("accounts").replaceChildren(...(users.length ? [titles, ...users.map((account) => this.#rowOf(account))] : []));
  }

  #rowOf(account) {
    const { name } = account;
    const control = (tag, key, title, properties) => element(tag, {
      ariaLabel: `${title}: ${name}`,
      // The provider's groups decide the rights of an account from single sign-on.
      disabled: name === user.name || (!account.is_local && key !== "is_disabled"),
      onchange: ({ target }) => this.#change(name, key, target),
      ...properties,
    });
    const role = control("select", "role", "Role");
    role.append(...ROLES.map((one) => new Option(one, one, one === account.role, one === account.role)));
    const ticks = Object.entries(TICKS).map(([key, title]) => control("input", key, title, { type: "checkbox", checked: account[key] }));
    const logOut = button("Log out everywhere", () => this.#send("users/logout", { name }, `${name} is logged out everywhere.`));
    return tableRow("td", [account.is_local ? name : `${name} (single sign-on)`, role, ...ticks, localTime(account.last_login_at), logOut]);
  }

  async #change(name, key, control) {
    try {
      await this.#send("users/change", { name, [key]: key === "role" ? control.value : control.checked }, `Saved the change to ${name}.`);
    } catch (error) {
      await this.#showAccounts();
      throw error;
    }
  }

  async #send(path, values, notice) {
    await post(path, values);
    showNotice(notice);
    await this.#showLog();
  }

  // Shows the newest entries, or adds those before one that is shown.
  async #showLog(before_entry = null, filters = Object.fromEntries([...new FormData(this.#filters)].map(([key, text]) => [key, text.trim()]))) {
    const { entries, more } = await json(`access-log?${query({ ...filters, before_entry })}`, { signal: this.#latest.next() });
    if (before_entry === null) byId("log").replaceChildren(tableRow("th", ["When", "Who", "Action", "What", "Operation", "From"]));
    for (const { logged_at, user_name, action, what, operation, address } of entries) {
      byId("log").append(tableRow("td", [localTime(logged_at), user_name, ACTIONS[action], what, operation ?? "", address ?? "command line or Python"]));
    }
    byId("log-empty").hidden = byId("log").rows.length > 1;
    byId("more-log").hidden = !more;
    byId("more-log").onclick = () => this.#showLog(entries.at(-1).entry_id, filters);
  }
}
