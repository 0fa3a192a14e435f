// Lining a picture up with the grid. The picture follows the form's figures until the GM keeps them.

import { draw, part, set } from "./board.js";
import { printedGrid } from "./printed.js";
import { restore } from "./view.js";

const SQUARES_IN_THE_BOX = 3;

const fraction = (value) => value - Math.floor(value);

export function previewGrid() {
  const form = part("grid-options");
  if (!form) return;
  const { across, left, top } = form.elements;
  const { width, height } = part("picture").viewBox.baseVal;
  if (!(across.valueAsNumber >= 1)) return;
  const frame = { x: fraction(left.value / 100), y: fraction(top.value / 100), width: across.valueAsNumber, height: (across.value * height) / width };
  set(part("picture"), frame);
  set(part("cells"), { width: Math.ceil(frame.x + frame.width - 0.05), height: Math.ceil(frame.y + frame.height - 0.05) });
  restore();
}

export function forgetGrid() {
  part("grid-options")?.reset();
  previewGrid();
}

function fitTo(corner, side) {
  const [x, y, width] = ["x", "y", "width"].map((name) => part("picture")[name].baseVal.value);
  const drawn = { x: (corner.x - x) / width, y: (corner.y - y) / width, side: side / width };
  const printed = printedGrid(part("picture"), drawn);
  const grid = printed ?? drawn;
  let across = 1 / grid.side;
  let shifts = [grid.x, grid.y].map((share) => fraction(-share * across));
  // No hand is exact, and most pictures hold a whole number of squares from edge to edge.
  const isNearlyWhole = (squares) => Math.abs(squares - Math.round(squares)) < (printed ? 0.05 : 0.12);
  const isEven = [grid.x, grid.y].every((share) => isNearlyWhole(share * Math.round(across)));
  if (isEven && (!printed || isNearlyWhole(across))) [across, shifts] = [Math.max(1, Math.round(across)), [0, 0]];
  const { elements } = part("grid-options");
  elements.across.value = Number(across.toFixed(2));
  [elements.left.value, elements.top.value] = shifts.map((shift) => Math.round(shift * 100));
  previewGrid();
}

export function dragGrid(start) {
  const box = draw(part("scratch"), "rect", { class: "sketch__area" });
  const boxTo = ({ x, y }) => ({ x: Math.min(x, start.x), y: Math.min(y, start.y), width: Math.abs(x - start.x), height: Math.abs(y - start.y) });
  return {
    cancel: () => box.remove(),
    move: (point) => set(box, boxTo(point)),
    end(point) {
      const drawn = boxTo(point);
      box.remove();
      if (drawn.width && drawn.height) fitTo(drawn, (drawn.width + drawn.height) / 2 / SQUARES_IN_THE_BOX);
    },
  };
}

document.addEventListener("input", ({ target }) => target.form?.id === "map-grid-options" && previewGrid());
