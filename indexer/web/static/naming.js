// The dialog that asks what an instrument or a scene is. It leads to similar moments, to teaching or to a correction.

import { similarAddress, wallAddress } from "./addresses.js";
import { archive } from "./archive.js";
import { button, byId, chip, whileDisabled } from "./common.js";
import { correct } from "./corrections.js";
import { Draft } from "./draft.js";
import { explanationOf } from "./messages.js";
import { closeUp, loadPictures } from "./pictures.js";
import { json, query } from "./server.js";

const COMMON_SCENES = ["Bleeding", "Smoke", "Suturing"];
const dialog = byId("naming");
const form = dialog.querySelector("form");

// Returns the chosen or typed name as the index spells it.
async function chosenName(isScene) {
  const typed = byId("new-name").value.trim() || new FormData(form).get("name");
  if (!typed) throw new Error("Choose a name, or type a new one.");
  const taken = (isScene ? archive.instruments : archive.scenes).find(({ name }) => name.toLowerCase() === typed.toLowerCase());
  if (taken) throw new Error(`${taken.name} is the name of ${isScene ? "an instrument. Click its outline" : "a scene. Choose Whole scene"} to teach it.`);
  return (await json(`teaching/name?${query({ typed, is_scene: isScene })}`)).name;
}

async function attempt(work) {
  byId("naming-error").replaceChildren();
  try {
    await whileDisabled(form.querySelectorAll("button"), work);
    dialog.close();
  } catch (error) {
    byId("naming-error").replaceChildren(explanationOf(error));
  }
}

function choices(isScene) {
  if (!isScene) return archive.instruments;
  const isNew = (common) => !archive.scenes.some(({ name }) => name.toLowerCase() === common.toLowerCase());
  return [...archive.scenes, ...COMMON_SCENES.filter(isNew).map((name) => ({ name }))];
}

// `present` has the names that the index gives it now.
export function askWhatItIs(view, present) {
  const isScene = view.track_id === null;
  const { place } = view;
  form.reset();
  byId("naming-error").replaceChildren();
  byId("naming-picture").replaceChildren(closeUp(view));
  byId("naming-title").textContent = isScene ? "What does this scene show?" : "What is this instrument?";
  byId("naming-present").textContent = present.length ? `The index calls it ${present.join(" and ")}.` : "";
  byId("naming-similar").href = similarAddress(view);
  byId("naming-wrong").replaceChildren(...present.filter((name) => name !== "Other").map((name) => {
    return button(`It is not ${name}`, () => attempt(() => correct({ place, name, is_yes: false })));
  }));
  byId("names").replaceChildren(...choices(isScene).map(({ name, colour }) => chip("radio", "name", name, name, colour)));
  byId("new-name").placeholder = isScene ? "such as Adhesions" : "such as Stapler";
  byId("name-one").onclick = () => attempt(async () => correct({ place, name: await chosenName(isScene), is_yes: true }));
  form.onsubmit = (event) => {
    event.preventDefault();
    attempt(async () => {
      const name = await chosenName(isScene);
      if (name === "Other") throw new Error("Other is for whatever has no name, so it cannot be taught. You can name only this one.");
      new Draft(name, isScene).answer(view, true);
      location.hash = wallAddress(name, isScene);
    });
  };
  dialog.showModal();
  loadPictures();
}

byId("names").onchange = () => (byId("new-name").value = "");
byId("new-name").oninput = () => form.querySelectorAll(":checked").forEach((radio) => (radio.checked = false));
byId("naming-close").onclick = () => dialog.close();
