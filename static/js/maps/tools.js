// What a tap or a drag means with each tool. The pointer and the keyboard both come here.

import { centreOf, isGm, part, send, show, tokenAt, viewer } from "./board.js";
import { dragFog, tapFog } from "./fog.js";
import { pickSpot, pickTarget } from "./forms.js";
import { dragGrid, forgetGrid } from "./grid.js";
import { dragBox, dragGroup, isGrouped, markGroup, toggleInGroup } from "./groups.js";
import { dragLight, tapLight } from "./lights.js";
import { dragToken, ruler } from "./moving.js";
import { ping } from "./pings.js";
import { select } from "./selection.js";
import { dragWalls, endChain, tapWalls } from "./walls.js";

let tool = "move";

export function use(name = tool) {
  if (tool === "grid" && name !== "grid") forgetGrid();
  if (tool !== name) show("gesture");
  if (tool !== name) endChain();
  tool = part("tools").querySelector(`[data-tool="${name}"]`) ? name : "move";
  part().dataset.using = tool;
  for (const button of part("tools").children) button.ariaPressed = button.dataset.tool === tool;
}

// Returns a gesture, with `move`, `end` and `cancel`; or nothing, and the drag then pans.
export function beginDrag(point, reach = 0, isShifted = false) {
  show("gesture");
  const gestures = { ruler, fog: dragFog, grid: dragGrid, walls: dragWalls, light: dragLight };
  if (!["move", "select"].includes(tool)) return gestures[tool]?.(point);
  const token = tokenAt(point, reach);
  if (token && isGrouped(token)) return dragGroup(point);
  if (isGm && !token && (isShifted || tool === "select")) return dragBox(point);
  return token && (isGm || token.isOwn) ? dragToken(token, tokenAt(point) ? point : centreOf(token)) : null;
}

export function tap(point, door, reach = 0) {
  show("gesture");
  if (tool === "grid") return;
  if (tool === "fog") return tapFog(point);
  if (tool === "walls") return tapWalls(point);
  if (tool === "light") return tapLight(point);
  if (tool === "ping") {
    use("move");
    return ping(point);
  }
  const token = tokenAt(point, reach);
  if (tool === "select" && token) return toggleInGroup(token);
  markGroup([]);
  if (pickSpot(point, !door && !tokenAt(point))) return;
  if (door) return swing(door);
  select(token && !pickTarget(token.id) ? token.id : null);
}

export function swing(door) {
  const closed = door.matches(".door--open") ? "on" : "";
  if (isGm) send("door", { door: door.dataset.door, closed });
  else if (viewer) send("swing", { line: door.dataset.door, closed });
}
