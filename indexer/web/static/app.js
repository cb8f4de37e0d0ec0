// Shows the view that the address names.

import { Audit } from "./audit.js";
import { byId, json, showError } from "./common.js";
import { Player } from "./player.js";
import { Search } from "./search.js";

addEventListener("unhandledrejection", (event) => {
  event.preventDefault();
  showError(event.reason);
});
const archive = await json("archive");
const views = { search: new Search(archive), player: new Player(archive), audit: new Audit(archive) };

function route() {
  const { pathname, searchParams } = new URL(location.hash.slice(1) || "/search", location.origin);
  const [, first, operation] = pathname.split("/");
  const name = { operation: "player", audit: "audit" }[first] ?? "search";
  showError(null);
  views.player.stop();
  views.search.stopThumbnails();
  for (const other of Object.keys(views)) byId(other).hidden = other !== name;
  byId("to-search").ariaCurrent = name !== "audit";
  byId("to-audit").ariaCurrent = name === "audit";
  views[name].open(searchParams, operation);
}

addEventListener("hashchange", route);
route();
