// The token that the GM has tapped, and what can be done to it.

import { openDialog } from "../table/dialog.js";
import { cellAt, part, send, tokens, written } from "./board.js";
import { middle } from "./view.js";

let selected = null;

export function select(who = selected) {
  const bar = part("selection");
  if (!bar) return;
  const token = tokens().find((each) => each.id === who);
  selected = token?.id ?? null;
  part("tokens").querySelector("[data-selected]")?.removeAttribute("data-selected");
  token?.element.setAttribute("data-selected", "");
  bar.hidden = !token;
  part("selected").textContent = token?.element.dataset.name ?? "";
  const { aimedAt } = part("marks").dataset;
  const canBeTarget = aimedAt && aimedAt !== selected && !token?.element.hasAttribute("aria-current");
  bar.querySelector('[data-on-token="retarget"]').hidden = !canBeTarget;
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("#map button");
  const { onToken, gather } = button?.dataset ?? {};
  if (gather !== undefined) send("gather", { who: gather, around: written([cellAt(middle())]) });
  if (onToken === "open") openDialog("fighter", { who: selected });
  else if (onToken === "close") select(null);
  else if (onToken) send(onToken, { who: selected, by: button.value });
});
