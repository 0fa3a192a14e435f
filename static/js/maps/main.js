// Loaded only once a fight has a map.

import { afterEachSwap } from "../table/page.js";
import { part, send, show, viewer } from "./board.js";
import { followTokens } from "./following.js";
import { followForm } from "./forms.js";
import { previewGrid } from "./grid.js";
import { markGroup } from "./groups.js";
import { listenToKeys } from "./keyboard.js";
import { listenToPointers } from "./pointer.js";
import { dockDialog } from "./room.js";
import { select } from "./selection.js";
import { use } from "./tools.js";
import { restore, step } from "./view.js";

const resizes = new ResizeObserver(restore);

// A push may have replaced the map, or reset what the viewer had set on it. Listening twice adds nothing.
afterEachSwap(() => {
  const view = part("view");
  if (!view) return;
  listenToPointers(view);
  listenToKeys(view);
  resizes.observe(view.parentElement);
  use();
  restore();
  followTokens();
  select();
  markGroup();
  dockDialog();
  show();
  followForm();
  // Every player is sent the same tray.
  for (const button of part("tray").querySelectorAll("[data-withdraw]")) button.hidden = button.dataset.player !== viewer;
  if (part().dataset.using === "grid") previewGrid();
});

document.addEventListener("click", ({ target }) => {
  const button = target.closest("#map button");
  if (button?.dataset.tool) use(button.dataset.tool);
  if (button?.dataset.withdraw) send("drop", { who: button.dataset.withdraw });
  if (button?.dataset.zoom) step(Number(button.dataset.zoom));
  if (button?.id === "map-fold") button.ariaExpanded = button.ariaExpanded !== "true";
});

document.addEventListener("riposte:done", ({ detail: { source } }) => {
  if (source.id === "map-grid-options") use("move");
});
