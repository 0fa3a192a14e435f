// Which part of the map is in its window. It belongs to the viewer, so no push changes it.

import { centreOf, clamp, isGm, part, size, tokens } from "./board.js";

// In pixels a cell.
const CLOSEST = 240;
const LEGIBLE = 20;
const COMFORTABLE = 30;

let terrain;
let centre;
let scale;
let isWhole = true;

const windowSize = () => part("view").getBoundingClientRect();

function wholeScale() {
  const { width, height } = windowSize();
  const { columns, rows } = size();
  return Math.min(width / (columns + 0.4), height / (rows + 0.4), CLOSEST / 2);
}

function apply() {
  const { width, height } = windowSize();
  const { columns, rows } = size();
  if (!width || !height) return;
  if (isWhole) [centre, scale] = [{ x: columns / 2, y: rows / 2 }, wholeScale()];
  centre = { x: clamp(centre.x, 0, columns), y: clamp(centre.y, 0, rows) };
  const [across, down] = [width / scale, height / scale];
  const box = [centre.x - across / 2, centre.y - down / 2, across, down].join(" ");
  if (part("view").getAttribute("viewBox") !== box) part("view").setAttribute("viewBox", box);
}

// A map too large to read whole opens on the viewer's own token.
function open() {
  terrain = part().dataset.terrain;
  const all = tokens();
  const focus = all.find((each) => each.isOwn) ?? (isGm && all.find((each) => each.element.ariaCurrent));
  isWhole = !focus || wholeScale() >= LEGIBLE;
  if (!isWhole) [centre, scale] = [centreOf(focus), isGm ? LEGIBLE : COMFORTABLE];
}

export function restore() {
  if (!part("view") || !windowSize().height) return;
  if (terrain !== part().dataset.terrain) open();
  apply();
}

export const middle = () => centre;

export function pointAt({ clientX, clientY }) {
  const { left, top, width, height } = windowSize();
  return { x: centre.x + (clientX - left - width / 2) / scale, y: centre.y + (clientY - top - height / 2) / scale };
}

export function pan(rightPixels, downPixels) {
  isWhole = false;
  centre = { x: centre.x - rightPixels / scale, y: centre.y - downPixels / scale };
  apply();
}

export function zoom(factor, around = centre) {
  const before = scale;
  isWhole = false;
  scale = clamp(scale * factor, wholeScale() / 2, CLOSEST);
  centre = { x: around.x + ((centre.x - around.x) * before) / scale, y: around.y + ((centre.y - around.y) * before) / scale };
  apply();
}

// By a notch in or out, or with 0 to the whole map.
export function step(direction) {
  if (direction) return zoom(1.4 ** direction);
  isWhole = true;
  apply();
}

export function bringIntoView({ x, y }) {
  const { width, height } = windowSize();
  const [reachX, reachY] = [width, height].map((pixels) => Math.max(0, pixels / scale / 2 - 1));
  centre = { x: clamp(centre.x, x - reachX, x + reachX), y: clamp(centre.y, y - reachY, y + reachY) };
  apply();
}
