// Room for the map: a phone's panes, the full screen, and dialogs that stand aside.

import { part } from "./board.js";

const dialog = document.getElementById("dialog");
const sideways = matchMedia("(width < 60rem) and (height < 32rem) and (orientation: landscape)");

function showPane(name) {
  for (const button of document.querySelectorAll("[data-pane]")) button.ariaPressed = button.dataset.pane === name;
  // A fight is a page of its own, and may begin while someone is typing.
  sessionStorage.setItem("pane", name);
  const log = document.getElementById("log");
  if (name === "log") log?.lastElementChild?.scrollIntoView({ block: "end" });
}

function fillScreen(isOn) {
  if (part("full")) part("full").ariaPressed = isOn;
  // Where a browser has no full screen, as on an iPhone, the map still takes the whole page.
  if (isOn) document.documentElement.requestFullscreen?.().catch(() => {});
  else if (document.fullscreenElement) document.exitFullscreen();
}

// A modal dialog keeps taps from the map, so one that asks for a target or a place docks beside it.
export function dockDialog() {
  const aims = Boolean(part("view") && dialog.querySelector("form.sheet :is([data-target], [data-spots])"));
  if (!dialog.open || aims === !dialog.matches(":modal")) return;
  const focused = document.activeElement;
  dialog.close();
  if (aims) dialog.show();
  else dialog.showModal();
  focused?.focus();
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  if (button?.dataset.pane) showPane(button.dataset.pane);
  if (button?.id === "map-full") fillScreen(button.ariaPressed !== "true");
  if (button?.id === "map-eyes") button.ariaPressed = button.ariaPressed !== "true";
});
document.addEventListener("fullscreenchange", () => document.fullscreenElement || fillScreen(false));
document.addEventListener("keydown", ({ key }) => {
  if (key === "Escape" && dialog.open && !dialog.matches(":modal")) dialog.close();
});

// Sideways, there is room for the form beside the map.
sideways.addEventListener("change", () => sideways.matches && !document.querySelector(".talk :focus") && showPane("form"));
// Between fights the form's pane is empty.
const earlier = sessionStorage.getItem("pane");
const isEmpty = earlier === "form" && document.querySelector(".roaming");
showPane(earlier && !isEmpty ? earlier : sideways.matches ? "form" : "map");
