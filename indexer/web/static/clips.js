// Saves a clip that the server makes.

import { byId, element } from "./common.js";
import { showNotice } from "./messages.js";
import { query, request } from "./server.js";
import { length } from "./wording.js";

// The clip has outlines and redaction as the player shows them.
export async function saveClip(path, values, fileName, options) {
  const shown = { masks: byId("masks").checked, unredacted: byId("unredacted").checked };
  const response = await request(`${path}?${query({ ...values, ...shown })}`, options);
  const href = URL.createObjectURL(await response.blob());
  element("a", { href, download: fileName }).click();
  URL.revokeObjectURL(href);
  const [written, leftOut] = ["Written-Ms", "Left-Out-Ms"].map((name) => Number(response.headers.get(name)));
  const why = "it is outside the body, is within a second of that, or cannot be read";
  showNotice(`Saved a clip of ${length(written)}.${leftOut ? ` It leaves out ${length(leftOut)}, because ${why}.` : ""}`);
}
