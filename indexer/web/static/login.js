// The login page. Afterwards it opens the moment that the link named.

import { byId, whileDisabled } from "./common.js";
import { json, post } from "./server.js";

// The #fragment would not survive the visit to the provider, and must not be sent there. So the tab keeps it.
const MOMENT = "moment after login";
const form = byId("with-password");

function showProblem(text) {
  byId("problem").hidden = !text;
  byId("problem").textContent = text;
}

function openMoment() {
  const moment = location.hash || (sessionStorage.getItem(MOMENT) ?? "");
  sessionStorage.removeItem(MOMENT);
  localStorage.removeItem("logged out");
  location.replace(`./${moment}`);
}

addEventListener("unhandledrejection", (event) => {
  event.preventDefault();
  showProblem(event.reason instanceof TypeError ? "The server does not answer." : event.reason.message);
});

form.onsubmit = async (event) => {
  event.preventDefault();
  await whileDisabled(form.querySelectorAll("button"), () => post("login", Object.fromEntries(new FormData(form))));
  openMoment();
};

byId("single-sign-on").onclick = () => {
  if (location.hash) sessionStorage.setItem(MOMENT, location.hash);
  // After a log-out, the next person at this browser must not get in on the provider's memory of the last one.
  location.assign(`api/sso/start?ask_again=${localStorage.getItem("logged out") !== null}`);
};

json("login").then(({ is_logged_in, has_passwords, has_single_sign_on, problem }) => {
  if (is_logged_in && !problem) return openMoment();
  showProblem(problem);
  byId("single-sign-on").hidden = byId("or-local").hidden = !has_single_sign_on;
  form.hidden = has_single_sign_on && !has_passwords;
  form.querySelector("button").classList.toggle("primary", !has_single_sign_on);
  (has_single_sign_on ? byId("single-sign-on") : form.elements.name).focus();
});
