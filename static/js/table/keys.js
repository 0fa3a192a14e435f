// Keyboard shortcuts. A button names its own with data-key.

import { openDialog } from "./dialog.js";

const units = () => [...document.querySelectorAll(".unit:has(button)")];
const selected = () => document.querySelector(".unit[data-selected]") ?? document.querySelector(".unit[aria-current]");

function select(by) {
  const all = units();
  const from = all.indexOf(selected());
  const next = all.at(from < 0 ? Math.min(by, 0) : (from + by) % all.length);
  selected()?.removeAttribute("data-selected");
  next?.setAttribute("data-selected", "");
  next?.querySelector("button").focus();
}

function openSelected(focus) {
  const unit = selected() ?? units()[0];
  if (unit?.querySelector("button")) openDialog("fighter", { who: unit.id.replace("unit-", ""), focus });
}

const ON_UNITS = { j: () => select(1), k: () => select(-1), t: () => openSelected(""), g: () => openSelected("effect") };

// A tile or a chip keeps the focus once clicked, and must not silence the shortcuts as a text field does.
const TAKES_KEYS = "input:not([type=checkbox], [type=radio]), textarea, select, dialog, .say";

function buttonFor(key) {
  const named = document.querySelector(`[data-key="${CSS.escape(key)}"]`);
  return named ?? (key === "enter" ? document.querySelector(".card .dock .btn--primary") : null);
}

// After a click, focus rests on the button that was clicked, where Enter should still mean Confirm.
let focusCameFromPointer = false;
document.addEventListener("pointerdown", () => (focusCameFromPointer = true));

document.addEventListener("keydown", (event) => {
  const key = event.key?.toLowerCase();
  if (["tab", "j", "k"].includes(key)) focusCameFromPointer = false;
  if (!key || event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.target.closest(TAKES_KEYS)) return;
  const button = buttonFor(key);
  const onOtherControl = event.target.closest("button, a, summary, input") && event.target !== button;
  if (key === "enter" && onOtherControl && !focusCameFromPointer) return;
  if (!button && !ON_UNITS[key]) return;
  event.preventDefault();
  // A key held down must not confirm cards that nobody has read.
  if (button && !event.repeat) button.click();
  ON_UNITS[key]?.();
});
