// Which part of the map is in its window. It belongs to the viewer, so no push changes it.

import { centreOf, clamp, isGm, part, tokens } from "./board.js";

// In pixels a cell.
const CLOSEST = 240;
const LEGIBLE = 20;
const COMFORTABLE = 30;

// How far past its edge the map can be panned, to get it from under the caption.
const MARGIN_PIXELS = 48;

let terrain;
let hasOwn;
let centre;
let scale;
let isWhole = true;
let isAsOpened = true;

const windowSize = () => part("view").getBoundingClientRect();

// The grid as drawn, which differs from the map's while a picture is being lined up.
const size = () => ({ columns: part("cells").width.baseVal.value, rows: part("cells").height.baseVal.value });

export const inCells = (pixels) => pixels / scale;

function wholeScale() {
  const { width, height } = windowSize();
  const { columns, rows } = size();
  return Math.min(width / (columns + 0.4), height / (rows + 0.4), CLOSEST / 2);
}

// Along one axis, a map larger than its window fills it, and a smaller one stays inside it.
function kept(middle, cells, shown, margin) {
  const slack = Math.abs(cells - shown) / 2 + margin;
  return clamp(middle, cells / 2 - slack, cells / 2 + slack);
}

function apply(marginPixels = MARGIN_PIXELS) {
  const { width, height } = windowSize();
  const { columns, rows } = size();
  if (!width || !height) return;
  if (isWhole) [centre, scale] = [{ x: columns / 2, y: rows / 2 }, wholeScale()];
  const [across, down, margin] = [width, height, marginPixels].map(inCells);
  centre = { x: kept(centre.x, columns, across, margin), y: kept(centre.y, rows, down, margin) };
  const box = [centre.x - across / 2, centre.y - down / 2, across, down].join(" ");
  if (part("view").getAttribute("viewBox") !== box) part("view").setAttribute("viewBox", box);
}

// A map too large to read whole opens on the viewer's own token.
function open() {
  const all = tokens();
  const focus = all.find((each) => each.isOwn) ?? (isGm && all.find((each) => each.element.ariaCurrent));
  isWhole = !focus || wholeScale() >= LEGIBLE;
  isAsOpened = true;
  if (isWhole) return;
  [centre, scale] = [centreOf(focus), isGm ? LEGIBLE : COMFORTABLE];
  if (size().columns < inCells(windowSize().width)) centre.x = size().columns / 2;
  apply(0);
}

export function restore() {
  if (!part("view") || !windowSize().height) return;
  const [hadOwn, earlier] = [hasOwn, terrain];
  [hasOwn, terrain] = [tokens().some((each) => each.isOwn), part().dataset.terrain];
  // Under fog, a player's token comes later than the map.
  if (terrain !== earlier || (hasOwn && !hadOwn && isAsOpened)) open();
  apply();
}

export const middle = () => centre;

export function pointAt({ clientX, clientY }) {
  const { left, top, width, height } = windowSize();
  return { x: centre.x + (clientX - left - width / 2) / scale, y: centre.y + (clientY - top - height / 2) / scale };
}

export function pan(rightPixels, downPixels) {
  isWhole = isAsOpened = false;
  centre = { x: centre.x - rightPixels / scale, y: centre.y - downPixels / scale };
  apply();
}

export function zoom(factor, around = centre) {
  const before = scale;
  isWhole = isAsOpened = false;
  scale = clamp(scale * factor, wholeScale() / 2, CLOSEST);
  centre = { x: around.x + ((centre.x - around.x) * before) / scale, y: around.y + ((centre.y - around.y) * before) / scale };
  apply();
}

// By a notch in or out, or with 0 to the whole map.
export function step(direction) {
  if (direction) return zoom(1.4 ** direction);
  [isWhole, isAsOpened] = [true, false];
  apply();
}

// With so many cells to spare around it.
export function bringIntoView({ x, y }, spare = 1) {
  const { width, height } = windowSize();
  if (!height) return;
  const [reachX, reachY] = [width, height].map((pixels) => Math.max(0, inCells(pixels) / 2 - spare));
  centre = { x: clamp(centre.x, x - reachX, x + reachX), y: clamp(centre.y, y - reachY, y + reachY) };
  apply();
}
