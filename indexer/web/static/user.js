// Who is using the page, and what they may do. The page only hides things; it is the server that refuses.

import { byId } from "./common.js";
import { showNotice } from "./messages.js";
import { json, post } from "./server.js";

class User {
  name = null;
  role = null;
  permissions = [];

  may(permission) {
    return this.permissions.includes(permission);
  }

  // An element with `data-needs="annotate"` is shown only to users with that permission: see user.css.
  async load() {
    Object.assign(this, await json("me"));
    document.documentElement.dataset.may = this.permissions.join(" ");
    // Answers that are not applied yet outlast an expired login, but must not pass to the next person.
    if ((sessionStorage.getItem("user") ?? this.name) !== this.name) sessionStorage.clear();
    sessionStorage.setItem("user", this.name);
    byId("user").hidden = !this.has_account;
    byId("user-name").textContent = this.name;
    byId("user-role").textContent = `${this.name}, ${this.role}`;
    byId("to-password").hidden = !this.has_password;
  }
}

export const user = new User();

byId("log-out").onclick = async () => {
  await post("logout", {});
  sessionStorage.clear();
  localStorage.setItem("logged out", Date.now());
  location.replace("login.html");
};

// The other tabs of this browser take their pictures off the screen too.
addEventListener("storage", ({ key, newValue }) => key === "logged out" && newValue && location.replace("login.html"));
addEventListener("click", ({ target }) => target.closest("#user summary") || (byId("user").open = false));

const passwordForm = byId("password").querySelector("form");
byId("to-password").onclick = () => {
  passwordForm.reset();
  byId("password-problem").hidden = true;
  byId("password").showModal();
};
byId("password-cancel").onclick = () => byId("password").close();
passwordForm.onsubmit = async (event) => {
  event.preventDefault();
  const { again, ...passwords } = Object.fromEntries(new FormData(passwordForm));
  try {
    if (again !== passwords.new) throw new Error("The two new passwords differ.");
    await post("me/password", passwords);
    passwordForm.reset();
    byId("password").close();
    showNotice("Your password is changed, and your other logins have ended.");
  } catch (error) {
    Object.assign(byId("password-problem"), { hidden: false, textContent: error.message });
  }
};
