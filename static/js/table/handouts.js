// A handout opens in a dialog of its own, over whatever its reader was typing.

import { base } from "./page.js";

const dialog = document.getElementById("handout");

// With no note named, the server gives one that this player has missed, if there is any.
async function open(note = "") {
  if (!note && (dialog.open || !base.endsWith("/play/"))) return;
  const response = await fetch(`${base}dialogs/note/?note=${note}`).catch(() => null);
  const html = response?.ok ? (await response.text()).trim() : "";
  if (!html) return;
  document.getElementById("handout-body").innerHTML = html;
  if (!dialog.open) dialog.showModal();
}

if (dialog) {
  document.addEventListener("riposte:handout", ({ detail }) => open(detail));
  dialog.addEventListener("close", () => open());
}
