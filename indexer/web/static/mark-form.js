// The form for a new or an existing mark. It is not modal, so the player's buttons and timeline work beside it.

import { byId, whileDisabled } from "./common.js";
import { explanationOf, showNotice } from "./messages.js";
import { json, post } from "./server.js";
import { exactClock, isMoment, timesOf } from "./wording.js";

export class MarkForm {
  dialog = byId("mark-form");
  form = this.dialog.querySelector("form");
  fields = this.form.elements;
  lastNames = new Map(); // by whether it was a moment

  constructor(player, onChange) {
    Object.assign(this, { player, onChange });
    this.form.onsubmit = (event) => {
      event.preventDefault();
      this.attempt(() => this.save());
    };
    byId("mark-delete").onclick = () => confirm(`Delete the mark “${this.mark.name}”?`) && this.attempt(() => this.remove());
    byId("mark-cancel").onclick = () => this.close();
    for (const edge of ["start", "end"]) byId(`mark-${edge}-now`).onclick = () => (this.fields[edge].value = exactClock(player.playback.at));
    // Only a modal dialog closes by itself.
    addEventListener("keydown", ({ key }) => key === "Escape" && this.isOpen && this.close());
    this.fields.comment.onkeydown = ({ key, ctrlKey, metaKey }) => key === "Enter" && (ctrlKey || metaKey) && this.form.requestSubmit();
  }

  get isOpen() {
    return this.dialog.open;
  }

  offer(names) {
    byId("mark-names").replaceChildren(...names.map((name) => new Option(name)));
  }

  // A new mark has only a `span`, and perhaps a `name`.
  open(mark) {
    const { player, fields } = this;
    if (this.isOpen && this.isTouched && !confirm("Discard what you have typed for the other mark?")) return;
    Object.assign(this, { mark, isTouched: false, wasPlaying: player.playback.isPlaying });
    this.path = `operations/${player.operation.operation}/marks${mark.mark_id ? `/${mark.mark_id}` : ""}`;
    this.form.oninput = () => (this.isTouched = true);
    player.playback.stop();
    player.rest();
    fields.name.value = mark.name ?? this.lastNames.get(isMoment(mark.span)) ?? "";
    fields.severity.value = mark.severity ?? "";
    fields.comment.value = mark.comment ?? "";
    this.setTimes(mark.span);
    byId("mark-title").textContent = mark.mark_id ? `Edit the ${mark.kind}` : "New mark";
    byId("mark-delete").hidden = !mark.mark_id;
    byId("mark-error").replaceChildren();
    this.dialog.show();
    fields.name.focus();
    fields.name.select();
  }

  setTimes(span) {
    this.fields.start.value = span ? exactClock(span[0]) : "";
    this.fields.end.value = span && !isMoment(span) ? exactClock(span[1]) : "";
  }

  close() {
    this.dialog.close();
    document.activeElement.blur(); // or Space would press the button that opened the form
    if (this.wasPlaying && this.player.playback?.isPlaying === false) this.player.toggle();
  }

  // After an error the form stays open, with all that was typed.
  async attempt(work) {
    let notice;
    try {
      notice = await whileDisabled([byId("mark-save"), byId("mark-delete")], work);
    } catch (error) {
      return byId("mark-error").replaceChildren(explanationOf(error));
    }
    this.close();
    showNotice(notice);
    await this.onChange();
  }

  async save() {
    const { name, start_ms, end_ms } = await post(this.path, Object.fromEntries(new FormData(this.form)));
    if (!this.mark.mark_id) this.lastNames.set(isMoment([start_ms, end_ms]), name);
    return `Saved “${name}”, ${timesOf([start_ms, end_ms])}.`;
  }

  async remove() {
    const { name } = await json(this.path, { method: "DELETE" });
    return `Deleted “${name}”.`;
  }
}
