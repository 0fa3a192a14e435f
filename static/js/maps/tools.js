// What a tap or a drag means with each tool. The pointer and the keyboard both come here.

import { isGm, part, send, show, tokenAt } from "./board.js";
import { dragFog, tapFog } from "./fog.js";
import { pickSpot, pickTarget } from "./forms.js";
import { dragGrid, forgetGrid } from "./grid.js";
import { dragToken, ruler } from "./moving.js";
import { ping } from "./pings.js";
import { select } from "./selection.js";

let tool = "move";

export function use(name = tool) {
  if (tool === "grid" && name !== "grid") forgetGrid();
  tool = part("tools").querySelector(`[data-tool="${name}"]`) ? name : "move";
  part().dataset.using = tool;
  for (const button of part("tools").children) button.ariaPressed = button.dataset.tool === tool;
}

// Returns a gesture, with `move`, `end` and `cancel`; or nothing, and the drag then pans.
export function beginDrag(point) {
  show("gesture");
  const token = tokenAt(point);
  if (tool === "move") return token && (isGm || token.isOwn) ? dragToken(token, point) : null;
  return { ruler, fog: dragFog, grid: dragGrid }[tool]?.(point);
}

export function tap(point, door) {
  show("gesture");
  if (tool === "fog") return tapFog(point);
  if (tool === "ping") {
    use("move");
    return ping(point);
  }
  if (pickSpot(point)) return;
  const token = tokenAt(point);
  if (door) return swing(door);
  select(token && !pickTarget(token.id) ? token.id : null);
}

export function swing(door) {
  send("door", { door: door.dataset.door, closed: door.matches(".door--open") ? "on" : "" });
}
