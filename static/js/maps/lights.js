// The GM's gestures on lights.

import { clamp, draw, part, send, set, size, tokenAt, written } from "./board.js";

const GRIP_CELLS = 0.45;

const range = () => part("light-options").querySelector('[name="range"]').value;
const putsOut = () => part("light-options").querySelector('[value="erase"]').checked;

function spot({ x, y }) {
  const { columns, rows } = size();
  return written([{ x: clamp(x, 0, columns).toFixed(2), y: clamp(y, 0, rows).toFixed(2) }]);
}

function lightAt(point) {
  const lights = [...part("lights").children].map(({ dataset }, number) => ({ ...dataset, number }));
  return lights.findLast(({ x, y }) => Math.hypot(x - point.x, y - point.y) < GRIP_CELLS);
}

export function tapLight(point) {
  const [light, token] = [lightAt(point), tokenAt(point)];
  const wanted = putsOut() ? 0 : range();
  if (light) send("light", { light: light.number, at: spot({ x: +light.x, y: +light.y }), range: wanted });
  else if (token) send("light", { who: token.id, range: wanted });
  else if (!putsOut()) send("light", { at: spot(point), range: wanted });
}

export function dragLight(start) {
  const light = lightAt(start);
  if (!light) return null;
  const ghost = draw(part("scratch"), "circle", { class: "map__draft", r: light.range });
  return {
    cancel: () => ghost.remove(),
    move: ({ x, y }) => set(ghost, { cx: x, cy: y }),
    end: (to) => send("light", { light: light.number, at: spot(to), range: light.range }).finally(() => ghost.remove()),
  };
}
