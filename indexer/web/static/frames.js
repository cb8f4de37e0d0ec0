// Reads the server's stream of frames, and draws one with its outlines.

import { query, request } from "./common.js";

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
    const picture = await take(lengths.getUint32(4));
    frame.image = picture.length ? await createImageBitmap(new Blob([picture])) : null;
    signal.throwIfAborted();
    yield frame;
  }
}

export function draw(canvas, frame, colours, withOutlines) {
  const { width, height } = frame.image ?? canvas;
  Object.assign(canvas, { width, height });
  const pen = canvas.getContext("2d");
  const unit = height / 360;
  Object.assign(pen, { font: `600 ${13 * unit}px system-ui`, textAlign: "center", textBaseline: "middle", lineJoin: "round" });
  if (!frame.image) {
    pen.fillStyle = "#9fadbb";
    pen.fillText(frame.hidden, width / 2, height / 2);
    return;
  }
  pen.drawImage(frame.image, 0, 0);
  for (const [name, edges] of withOutlines ? frame.shapes : []) {
    const path = new Path2D(edges.map((edge) => `M${edge.map(([x, y]) => [x * width, y * height])}Z`).join(""));
    Object.assign(pen, { fillStyle: `${colours[name]}40`, strokeStyle: colours[name], lineWidth: 1.5 * unit });
    pen.fill(path, "evenodd");
    pen.stroke(path);
    const middle = (axis) => (Math.min(...edges.flat().map((p) => p[axis])) + Math.max(...edges.flat().map((p) => p[axis]))) / 2;
    const margin = pen.measureText(name).width / 2 + 4;
    const place = [Math.min(Math.max(middle(0) * width, margin), width - margin), Math.max(middle(1) * height, 10 * unit)];
    Object.assign(pen, { fillStyle: "#fff", strokeStyle: "#000b", lineWidth: 3 * unit });
    pen.strokeText(name, ...place);
    pen.fillText(name, ...place);
  }
}
