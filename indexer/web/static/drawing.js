// Draws a frame with its outlines, and finds the outline under the pointer.

function pathOf({ edges }, { width, height }) {
  return new Path2D(edges.map((edge) => `M${edge.map(([x, y]) => [x * width, y * height])}Z`).join(""));
}

// Returns the lowest and the highest share of the frame that the shape reaches along an axis.
function extent({ edges }, axis) {
  const values = edges.flat().map((point) => point[axis]);
  return [Math.min(...values), Math.max(...values)];
}

function drawShape(pen, shape, unit, isLit) {
  const { width, height } = pen.canvas;
  const path = pathOf(shape, pen.canvas);
  const fillStyle = `${shape.colour}${isLit ? "70" : "40"}`;
  Object.assign(pen, { fillStyle, strokeStyle: isLit ? "#fff" : shape.colour, lineWidth: 1.5 * unit });
  pen.fill(path, "evenodd");
  pen.stroke(path);
  const [x, y] = [0, 1].map((axis) => extent(shape, axis).reduce((low, high) => (low + high) / 2));
  const margin = pen.measureText(shape.name).width / 2 + 4;
  const place = [Math.min(Math.max(x * width, margin), width - margin), Math.max(y * height, 10 * unit)];
  Object.assign(pen, { fillStyle: "#fff", strokeStyle: "#000b", lineWidth: 3 * unit });
  pen.strokeText(shape.name, ...place);
  pen.fillText(shape.name, ...place);
}

// `litTrack` is the id of a track to highlight.
export function draw(canvas, frame, withOutlines, litTrack) {
  const { width, height } = frame.image ?? canvas;
  Object.assign(canvas, { width, height });
  const pen = canvas.getContext("2d");
  const unit = Math.max(height / 360, width / (canvas.clientWidth || width)); // names stay legible on a phone
  Object.assign(pen, { font: `600 ${13 * unit}px system-ui`, textAlign: "center", textBaseline: "middle", lineJoin: "round" });
  if (!frame.image) {
    pen.fillStyle = "#9fadbb";
    pen.fillText(frame.hidden, width / 2, height / 2);
    return;
  }
  pen.drawImage(frame.image, 0, 0);
  for (const shape of frame.shapes) {
    const isLit = shape.track_id === litTrack;
    if (withOutlines || isLit) drawShape(pen, shape, unit, isLit);
  }
}

// Returns the shape under the pointer. Of several, it is the smallest, which usually lies on top.
export function shapeAt(canvas, frame, { clientX, clientY }) {
  const box = canvas.getBoundingClientRect();
  const scale = Math.min(box.width / canvas.width, box.height / canvas.height); // the picture is centred in its box
  const x = (clientX - box.left - box.width / 2) / scale + canvas.width / 2;
  const y = (clientY - box.top - box.height / 2) / scale + canvas.height / 2;
  const pen = canvas.getContext("2d");
  pen.lineWidth = 16 / scale; // a finger may miss a thin instrument by a little
  const size = (shape) => [0, 1].map((axis) => extent(shape, axis).reduce((low, high) => high - low)).reduce((a, b) => a * b);
  const shapes = frame.shapes.toSorted((a, b) => size(a) - size(b));
  return (
    shapes.find((shape) => pen.isPointInPath(pathOf(shape, canvas), x, y, "evenodd")) ??
    shapes.find((shape) => pen.isPointInStroke(pathOf(shape, canvas), x, y))
  );
}
