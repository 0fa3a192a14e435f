// The map by keyboard: a cursor that goes from cell to cell, and taps and drags as a pointer would.

import { canSwing, cellAt, centreOf, clamp, draw, part, set, size, speak, tokenAt, tokens } from "./board.js";
import { stopPicking } from "./forms.js";
import { markGroup } from "./groups.js";
import { ping } from "./pings.js";
import { abandonPress, markWaypoint } from "./pointer.js";
import { select } from "./selection.js";
import { beginDrag, swing, tap } from "./tools.js";
import { bringIntoView, middle, pan, step } from "./view.js";
import { endChain } from "./walls.js";

const PAN_PIXELS = 60;
const ARROWS = { arrowleft: [-1, 0], arrowright: [1, 0], arrowup: [0, -1], arrowdown: [0, 1] };

let cursor = null;
let gesture = null;

const point = () => centreOf(cursor);

// Walls run along the sides of cells, so their cursor goes by halves, and as far as the map's edges.
const stride = () => (part().dataset.using === "walls" ? 0.5 : 1);

function stopAt(to) {
  if (stride() === 1) return cellAt(to);
  const { columns, rows } = size();
  const [x, y] = [to.x, to.y].map((value) => Math.round(value * 2) / 2);
  return { x: clamp(x, -0.5, columns - 0.5), y: clamp(y, -0.5, rows - 0.5) };
}

function doorsHere() {
  const { x, y } = point();
  return [...part("walls").querySelectorAll(".door")].filter((door) => {
    const box = door.getBBox();
    return Math.hypot(Math.max(box.x - x, x - box.x - box.width, 0), Math.max(box.y - y, y - box.y - box.height, 0)) < 0.6;
  });
}

function moveCursor(to) {
  cursor = stopAt(to);
  set(part("cursor") ?? draw(part("scratch"), "rect", { id: "map-cursor", width: 1, height: 1 }), cursor);
  bringIntoView(point());
  gesture?.move(point());
  const here = [tokenAt(point())?.element, ...doorsHere()].map((each) => each?.querySelector("title").textContent);
  const where = part().dataset.at.replace("{x}", cursor.x + 1).replace("{y}", cursor.y + 1);
  speak([...here, where].filter(Boolean).join(". "));
}

function wakeCursor() {
  const all = tokens();
  const first = all.find((each) => each.isOwn) ?? all.find((each) => each.element.hasAttribute("aria-current"));
  if (!cursor || !part("cursor")) moveCursor(first ?? middle());
}

function nextToken(by) {
  const all = tokens().sort((one, other) => one.y - other.y || one.x - other.x);
  const here = all.findIndex((each) => each.id === tokenAt(point())?.id);
  if (all.length) moveCursor(all.at((here + by) % all.length));
}

function pickUpOrPutDown() {
  const held = gesture;
  gesture = held ? null : beginDrag(point());
  held ? held.end(point()) : gesture?.move(point());
}

function cancel() {
  gesture?.cancel();
  gesture = null;
}

const KEYS = {
  " ": pickUpOrPutDown,
  enter: () => (gesture ? pickUpOrPutDown() : tap(point())),
  n: ({ shiftKey }) => nextToken(shiftKey ? -1 : 1),
  o: () => canSwing() && doorsHere().forEach(swing),
  p: () => ping(point()),
  w: () => (gesture ? gesture.mark?.(point()) : markWaypoint()),
  "+": () => step(1),
  "=": () => step(1),
  "-": () => step(-1),
  0: () => step(0),
  escape() {
    cancel();
    abandonPress();
    stopPicking();
    select(null);
    markGroup([]);
    endChain();
  },
};

function keydown(event) {
  const key = event.key?.toLowerCase();
  const arrow = ARROWS[key];
  if (event.ctrlKey || event.metaKey || event.altKey || !(arrow || KEYS[key])) return;
  // After a click on the map, Enter and N keep their meaning at the table, until the cursor is moved.
  if (!part("cursor") && ["enter", "n"].includes(key)) return;
  event.preventDefault();
  event.stopPropagation();
  if (arrow && event.shiftKey) return pan(-arrow[0] * PAN_PIXELS, -arrow[1] * PAN_PIXELS);
  if (arrow || [" ", "o", "p"].includes(key)) wakeCursor();
  if (arrow) moveCursor({ x: cursor.x + arrow[0] * stride(), y: cursor.y + arrow[1] * stride() });
  else KEYS[key](event);
}

function sleep() {
  cancel();
  part("cursor")?.remove();
}

const wakeOnTab = ({ target }) => target.matches(":focus-visible") && wakeCursor();

export function listenToKeys(view) {
  view.addEventListener("keydown", keydown);
  view.addEventListener("focus", wakeOnTab);
  view.addEventListener("blur", sleep);
  view.addEventListener("pointerdown", sleep);
}
