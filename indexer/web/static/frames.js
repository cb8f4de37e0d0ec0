// Reads the server's stream of frames.

import { query, request } from "./server.js";

export async function* frames(operation, values, signal) {
  const reader = (await request(`operations/${operation}/frames?${query(values)}`, { signal })).body.getReader();
  let waiting = new Uint8Array();

  async function take(count) {
    while (waiting.length < count) {
      const { value, done } = await reader.read();
      if (done) return null;
      const longer = new Uint8Array(waiting.length + value.length);
      longer.set(waiting);
      longer.set(value, waiting.length);
      waiting = longer;
    }
    const taken = waiting.slice(0, count);
    waiting = waiting.subarray(count);
    return taken;
  }

  for (let head; (head = await take(8)); ) {
    const lengths = new DataView(head.buffer);
    const frame = JSON.parse(new TextDecoder().decode(await take(lengths.getUint32(0))));
    if (frame.error) throw new Error(frame.error);
    const picture = await take(lengths.getUint32(4));
    frame.image = picture.length ? await createImageBitmap(new Blob([picture])) : null;
    signal.throwIfAborted();
    yield frame;
  }
}
