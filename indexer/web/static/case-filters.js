// The filters that come from the case list: the surgeon, and each kept column.

import { archive } from "./archive.js";
import { element } from "./common.js";

export const surgeonTitle = ({ surgeon, name }) => name ?? surgeon;
export const surgeonOptions = () => archive.cases.surgeons.map((one) => new Option(surgeonTitle(one), one.surgeon));

// Returns a field for each kept column. `prefix` keeps the ids of two forms apart.
export function columnFields(prefix) {
  return archive.cases.columns.flatMap(({ column, values }, index) => {
    const list = element("datalist", { id: `${prefix}-values-${index}` }, ...values.map((value) => new Option(value)));
    const input = element("input", { name: `details.${column}`, placeholder: "any", autocomplete: "off" });
    input.setAttribute("list", list.id);
    return [element("label", {}, `${column[0].toUpperCase()}${column.slice(1)} `, input), list];
  });
}

export function caseFields() {
  const select = element("select", { name: "surgeon" }, new Option("any", ""), ...surgeonOptions());
  return [archive.cases.surgeons.length ? element("label", {}, "Surgeon ", select) : "", ...columnFields("search")];
}
