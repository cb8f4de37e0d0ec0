// Looks a case up by its number, and lists the withheld ones. Both need the right to see paths.

import { playerAddress } from "./addresses.js";
import { byId, element, tableRow } from "./common.js";
import { showError } from "./messages.js";
import { json, Latest, post } from "./server.js";
import { length, titleOf } from "./wording.js";

function table(records) {
  const row = (record) => {
    const open = element("a", { href: playerAddress(record.operation, 0, { back: "#/cases" }) }, titleOf(record));
    const state = record.withheld ? [element("span", { className: "withheld" }, "Withheld"), ` because ${record.withheld}`] : [];
    return tableRow("td", [record.case_number ?? "–", open, length(record.duration_ms), element("span", {}, ...state)]);
  };
  return element("table", {}, tableRow("th", ["Case number", "Operation", "Length", ""]), ...records.map(row));
}

export class Cases {
  tab = "to-cases";
  requests = new Latest();

  constructor() {
    byId("look-up").onsubmit = (event) => {
      event.preventDefault();
      showError(null);
      this.lookUp().catch(showError);
    };
  }

  async open() {
    const withheld = await json("cases/withheld");
    byId("withheld-cases").replaceChildren(withheld.length ? table(withheld) : element("p", {}, "No operation is withheld."));
  }

  async lookUp() {
    const found = byId("case-found");
    found.replaceChildren();
    try {
      found.append(table(await post("cases/look-up", { number: byId("case-number").value }, this.requests.next())));
    } catch (error) {
      if (error.status !== 400) throw error;
      found.append(element("p", {}, error.message));
    }
  }
}
