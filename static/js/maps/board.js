// What the map's modules share. A push can replace any element, so each is looked up when it is needed.

import { sendCommand } from "../table/commands.js";

export const viewer = document.body.dataset.viewer;
export const isGm = viewer === "gm";

export const part = (name) => document.getElementById(name ? `map-${name}` : "map");
export const size = () => ({ columns: Number(part().dataset.columns), rows: Number(part().dataset.rows) });
export const clamp = (value, low, high) => Math.min(high, Math.max(low, value));
export const written = (cells) => cells.map(({ x, y }) => `${x},${y}`).join(" ");

export const canSwing = () => isGm || "roaming" in part("settings").dataset;

export function cellAt({ x, y }, span = 1) {
  const { columns, rows } = size();
  return { x: clamp(Math.floor(x), 0, columns - span), y: clamp(Math.floor(y), 0, rows - span) };
}

export function tokens() {
  return [...(part("tokens")?.children ?? [])].map((element) => ({
    element,
    id: element.id.replace("map-token-", ""),
    x: element.x.baseVal.value,
    y: element.y.baseVal.value,
    span: element.width.baseVal.value,
    isOwn: element.dataset.player === viewer,
  }));
}

export const centreOf = ({ x, y, span = 1 }) => ({ x: x + span / 2, y: y + span / 2 });

// The token on a point, or else the nearest whose middle is within so many cells of it.
export function tokenAt({ x, y }, reach = 0) {
  const all = tokens();
  const here = all.filter((each) => x >= each.x && x < each.x + each.span && y >= each.y && y < each.y + each.span);
  const away = (each) => Math.hypot(centreOf(each).x - x, centreOf(each).y - y);
  const near = all.filter((each) => away(each) < reach).sort((one, other) => away(one) - away(other));
  return here.find((each) => each.isOwn) ?? here.at(-1) ?? near[0];
}

export function set(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}

export function draw(layer, tag, attributes) {
  return layer.appendChild(set(document.createElementNS(layer.namespaceURI, tag), attributes));
}

export function speak(words) {
  part("voice").textContent = words;
}

// Puts a sketch from the server in a layer, and the words of the uppermost one in the caption.
export function show(layer, sketch = "") {
  if (!part("view")) return;
  if (layer) part(layer).innerHTML = sketch;
  const uppermost = [...part("view").querySelectorAll("[data-words]")].findLast((each) => each.dataset.words);
  const [caption, words] = [part("caption"), uppermost?.dataset.words ?? ""];
  if (caption.textContent !== words) caption.textContent = words;
  if (!uppermost) return;
  // It keeps to the edge that is further from what it describes.
  const [drawn, frame] = [uppermost, part("view")].map((each) => each.getBoundingClientRect());
  const [above, below] = [drawn.top - frame.top, frame.bottom - drawn.bottom];
  caption.classList.toggle("map__caption--low", drawn.height > 0 && above < 2 * caption.offsetHeight && above < below);
}

export const send = (command, values) => sendCommand(`map-${command}`, values);

// Wraps a request so that one is in flight at most, and only the latest of those that wait is made.
export function latestOnly(request) {
  let waiting = null;
  let running = null;
  async function run() {
    while (waiting) {
      const values = waiting;
      waiting = null;
      await request(...values).catch(() => {});
    }
    running = null;
  }
  return (...values) => {
    waiting = values;
    return (running ??= run());
  };
}
