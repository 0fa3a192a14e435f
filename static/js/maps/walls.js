// The GM's gestures on walls, doors and windows.

import { clamp, draw, part, send, set, size, written } from "./board.js";
import { inCells } from "./view.js";

const GRIP_PIXELS = 14;
const MAX_GRIP_CELLS = 1.5;
// How near a grid corner, in cells, takes it over the middle of a side.
const CORNER_PULL = 0.35;

// Where the chain that is being tapped out has come to.
let chainEnd = null;

const option = (name) => part("walls-options").querySelector(`[name="${name}"]:checked`)?.value;
const reach = () => clamp(inCells(GRIP_PIXELS), 0.15, MAX_GRIP_CELLS);
const apart = (one, other) => Math.hypot(one.x - other.x, one.y - other.y);
const path = (points) => `M${written(points)}`;
const boxOf = (from, to) => [from, { x: to.x, y: from.y }, to, { x: from.x, y: to.y }, from];

function drawnLines() {
  const lines = [];
  for (const each of part("walls").querySelectorAll(".map__wall, .door__leaf, .map__pane path:last-child")) {
    let pen;
    for (const [, verb, x, y] of each.getAttribute("d").matchAll(/([ML])(\S+) ([^ML]+)/g)) {
      const point = { x: Number(x), y: Number(y) };
      if (verb === "L") lines.push([pen, point]);
      pen = point;
    }
  }
  return lines;
}

function nearestOn([a, b], { x, y }) {
  const share = clamp(((x - a.x) * (b.x - a.x) + (y - a.y) * (b.y - a.y)) / apart(a, b) ** 2, 0, 1);
  return { x: a.x + share * (b.x - a.x), y: a.y + share * (b.y - a.y) };
}

function onTheMap({ x, y }) {
  const { columns, rows } = size();
  return { x: Number(clamp(x, 0, columns).toFixed(4)), y: Number(clamp(y, 0, rows).toFixed(4)) };
}

const toGrid = (value) => (Math.abs(value - Math.round(value)) < CORNER_PULL ? Math.round(value) : Math.floor(value) + 0.5);

// To a wall's end, or else onto a wall, or else to the grid.
function snapped(point, lines) {
  if (!option("snap")) return onTheMap(point);
  const pull = Math.min(reach(), CORNER_PULL);
  const near = lines.filter((line) => apart(nearestOn(line, point), point) < pull);
  const grid = { x: toGrid(point.x), y: toGrid(point.y) };
  const ends = near.flat().filter((end) => apart(end, point) < pull);
  const found = ends.length ? ends : near.map((line) => nearestOn(line, grid));
  return onTheMap(found.sort((one, other) => apart(one, point) - apart(other, point))[0] ?? grid);
}

export function endChain() {
  chainEnd = null;
  part("chain")?.remove();
}

function continueChain(point) {
  endChain();
  chainEnd = point;
  draw(part("scratch"), "circle", { id: "map-chain", cx: point.x, cy: point.y, r: 0.14 });
}

const build = (points) => send("draw", { points: written(points), kind: option("wall-kind") });

export function dragWalls(start) {
  const mode = option("wall-mode");
  if (mode === "convert") return null;
  endChain();
  const lines = drawnLines();
  const place = (point) => (mode === "erase" ? onTheMap(point) : snapped(point, lines));
  const from = place(start);
  const outline = (point) => (["box", "erase"].includes(mode) ? boxOf(from, place(point)) : [from, place(point)]);
  const ghost = draw(part("scratch"), "path", { class: "map__draft" });
  const at = written([onTheMap(start)]);
  const finish = {
    line: (point) => build(outline(point)),
    box: (point) => build(outline(point)),
    move: (point) => send("slide", { at, reach: reach(), from: written([from]), to: written([place(point)]) }),
    erase: (point) => send("erase", { at, to: written([place(point)]) }),
  }[mode];
  return {
    cancel: () => ghost.remove(),
    move: (point) => set(ghost, { d: path(outline(point)) }),
    end: (point) => finish(point).finally(() => ghost.remove()),
  };
}

// Taps draw a chain, which a second tap on its last point ends. Two taps also make a room.
export function tapWalls(point) {
  const mode = option("wall-mode");
  const at = written([onTheMap(point)]);
  if (["erase", "convert"].includes(mode)) return send(mode, { at, reach: reach(), kind: option("wall-kind") });
  if (mode === "move") return;
  const [from, to] = [chainEnd, snapped(point, drawnLines())];
  const isOver = from && apart(from, to) < 0.05;
  if (from && !isOver) build(mode === "box" ? boxOf(from, to) : [from, to]);
  if (isOver || (from && (mode === "box" || option("wall-kind") !== "wall"))) endChain();
  else continueChain(to);
}

document.addEventListener("change", ({ target }) => target.name === "wall-mode" && endChain());
