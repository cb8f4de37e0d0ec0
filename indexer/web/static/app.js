// Shows the view that the address names.

import { archive } from "./archive.js";
import { Audit } from "./audit.js";
import { Cases } from "./cases.js";
import { byId } from "./common.js";
import { Compare } from "./compare.js";
import { showError, showNotice } from "./messages.js";
import { loadPictures } from "./pictures.js";
import { Player } from "./player.js";
import { Progress } from "./progress.js";
import { Search } from "./search.js";
import { Status } from "./status.js";
import { Taught } from "./taught.js";
import { user } from "./user.js";
import { Users } from "./users.js";
import { Wall } from "./wall.js";

// Each view has the id of its <main>, a `tab`, and `open`. It may have `close`.
const views = { search: new Search(), player: new Player(), taught: new Taught(), wall: new Wall(), audit: new Audit() };
views.status = new Status();
views.users = new Users();
Object.assign(views, { cases: new Cases(), progress: new Progress(), compare: new Compare() });
const scrolls = new Map();
let current = null;

function viewFor(first, second) {
  if (first === "teach") return second ? "wall" : "taught";
  if (first === "status") return "status";
  if (first === "users") return "users";
  if (["cases", "progress", "compare"].includes(first)) return first;
  if (first === "operation") return "player";
  return first === "audit" ? "audit" : "search";
}

async function route() {
  const [, path, values] = location.hash.match(/^#?([^?]*)\??(.*)/);
  const [, first, second] = path.split("/");
  const name = viewFor(first, second);
  if (current) scrolls.set(current, scrollY);
  views[current]?.close?.();
  current = name;
  showError(null);
  showNotice(null);
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  for (const other of Object.keys(views)) byId(other).hidden ||= other !== name;
  for (const tab of document.querySelectorAll("header a")) tab.ariaCurrent = tab.id === views[name].tab;
  loadPictures();
  try {
    if (!user.name) await user.load();
    const { needs } = byId(name).dataset;
    if (needs && !user.may(needs)) return showError(new Error("Your account may not open this. An administrator can allow it."));
    if (!archive.isLoaded) await archive.refresh();
    if (current !== name) return;
    // Opening a view fills its fields from the address, so nobody may type in them before that.
    byId(name).hidden = false;
    loadPictures();
    const isAsItWas = await views[name].open(new URLSearchParams(values), second);
    if (current === name) scrollTo(0, isAsItWas ? scrolls.get(name) : 0);
  } catch (error) {
    showError(error, route);
  }
}

history.scrollRestoration = "manual";
addEventListener("hashchange", route);
route();
