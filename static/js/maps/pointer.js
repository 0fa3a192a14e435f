// Mouse, pen and fingers. One pointer taps or drags; two pan and pinch.

import { canSwing, part, tokenAt } from "./board.js";
import { ping } from "./pings.js";
import { beginDrag, tap } from "./tools.js";
import { inCells, pan, pointAt, zoom } from "./view.js";

const SLOP_PIXELS = 6;
const FINGER_PIXELS = 22;
const HOLD_MS = 600;

const pointers = new Map();
// The single pointer that is down: where it began, and what it has turned into.
let press = null;

const apart = (one, other) => Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY);

export function abandonPress() {
  clearTimeout(press?.hold);
  press?.gesture?.cancel();
  press = null;
}

export const isPressed = () => pointers.size > 0;

export const markWaypoint = () => press?.gesture?.mark?.(press.point);

function pingHere() {
  ping(press.start);
  abandonPress();
}

function down(event) {
  pointers.set(event.pointerId, event);
  abandonPress();
  const door = canSwing() ? event.target.closest("[data-door]") : null;
  part("view").setPointerCapture(event.pointerId);
  if (pointers.size > 1 || event.button) return;
  const start = pointAt(event);
  const reach = event.pointerType === "touch" ? inCells(FINGER_PIXELS) : 0;
  // A finger that lingers on a token is about to drag it.
  const hold = part().dataset.using === "move" && !tokenAt(start, reach) && setTimeout(pingHere, HOLD_MS);
  press = { event, start, door, reach, hold, isDrag: false };
}

function move(event) {
  const before = pointers.get(event.pointerId);
  if (!before) return;
  if (press && !press.isDrag) {
    if (apart(event, press.event) < SLOP_PIXELS) return;
    clearTimeout(press.hold);
    Object.assign(press, { isDrag: true, gesture: beginDrag(press.start, press.reach, event.shiftKey) });
  }
  pointers.set(event.pointerId, event);
  if (press?.gesture) return press.gesture.move((press.point = pointAt(event)));
  const other = [...pointers.values()].find((each) => each !== event);
  pan((event.clientX - before.clientX) / pointers.size, (event.clientY - before.clientY) / pointers.size);
  if (!other) return;
  const between = { clientX: (event.clientX + other.clientX) / 2, clientY: (event.clientY + other.clientY) / 2 };
  zoom(apart(event, other) / (apart(before, other) || 1), pointAt(between));
}

function up(event) {
  pointers.delete(event.pointerId);
  if (event.type === "pointercancel") return abandonPress();
  const ended = press;
  press = null;
  clearTimeout(ended?.hold);
  if (ended?.isDrag) ended.gesture?.end(pointAt(event));
  else if (ended) tap(ended.start, ended.door, ended.reach);
}

function wheel(event) {
  event.preventDefault();
  const pixels = event.deltaY * (event.deltaMode ? 30 : 1);
  zoom(Math.exp(-pixels * (event.ctrlKey ? 0.01 : 0.002)), pointAt(event));
}

const prevent = (event) => event.preventDefault();

export function listenToPointers(view) {
  view.addEventListener("pointerdown", down);
  view.addEventListener("pointermove", move);
  view.addEventListener("pointerup", up);
  view.addEventListener("pointercancel", up);
  view.addEventListener("contextmenu", prevent);
  // Or Chromium takes a quick drag for a fling, and spends the next tap on stopping it.
  view.addEventListener("touchmove", prevent, { passive: false });
  view.addEventListener("wheel", wheel, { passive: false });
}
