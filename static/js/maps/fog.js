// The GM's gestures on the fog.

import { cellAt, draw, part, send, set, written } from "./board.js";

const option = (name) => part("fog-options").querySelector(`[name="${name}"]:checked`).value;
const paint = (values) => send("fog", { shape: option("shape"), fogged: option("fogged"), ...values });

function rectangle(start) {
  const from = cellAt(start);
  const box = draw(part("scratch"), "rect", { class: "sketch__area" });
  return {
    cancel: () => box.remove(),
    move(point) {
      const to = cellAt(point);
      const [x, y] = [Math.min(from.x, to.x), Math.min(from.y, to.y)];
      set(box, { x, y, width: Math.abs(to.x - from.x) + 1, height: Math.abs(to.y - from.y) + 1 });
    },
    end: (point) => paint({ from: written([from]), to: written([cellAt(point)]) }).then(() => box.remove()),
  };
}

// It is two cells wide.
function brush(start) {
  const cells = new Map();
  const stroke = draw(part("scratch"), "path", { class: "sketch__area" });
  let last = start;

  function move(point) {
    const dabs = Math.ceil(2 * Math.hypot(point.x - last.x, point.y - last.y)) || 1;
    for (let dab = 1; dab <= dabs; dab++) {
      const [x, y] = ["x", "y"].map((axis) => last[axis] + ((point[axis] - last[axis]) * dab) / dabs);
      for (const [dx, dy] of [[-0.5, -0.5], [0.49, -0.5], [-0.5, 0.49], [0.49, 0.49]]) {
        const cell = cellAt({ x: x + dx, y: y + dy });
        cells.set(written([cell]), cell);
      }
    }
    last = point;
    set(stroke, { d: [...cells.values()].map(({ x, y }) => `M${x} ${y}h1v1h-1z`).join("") });
  }

  return {
    move,
    cancel: () => stroke.remove(),
    end(point) {
      move(point);
      paint({ cells: written([...cells.values()]) }).then(() => stroke.remove());
    },
  };
}

// A room takes a tap, so a drag is left to pan.
export const dragFog = (start) => ({ rectangle, brush })[option("shape")]?.(start);

export function tapFog(point) {
  if (option("shape") === "room") paint({ to: written([cellAt(point)]) });
  else dragFog(point).end(point);
}
