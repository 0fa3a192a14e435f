// A ping: a ring that everyone sees for a moment.

import { cellAt, centreOf, draw, part, send, speak, viewer, written } from "./board.js";
import { bringIntoView, inCells } from "./view.js";

const SHOWN_MS = 2400;

export const ping = (point) => viewer && send("ping", { at: written([cellAt(point)]) });

document.getElementById("socket").addEventListener("htmx:ws:before:message:incoming", ({ detail }) => {
  const { ping: at, by } = JSON.parse(detail.message.data);
  if (!at || !part("view")?.getBoundingClientRect().height) return;
  const { x, y } = centreOf({ x: at[0], y: at[1] });
  const mark = draw(part("scratch"), "g", { class: "ping", transform: `translate(${x} ${y}) scale(${inCells(1)})` });
  const name = by || part().dataset.gm;
  for (const ring of ["ping__halo", "ping__ring"]) draw(mark, "circle", { class: ring, r: 32 });
  draw(mark, "circle", { class: "ping__spot", r: 4 });
  draw(mark, "text", { y: 22 }).textContent = name;
  speak(part().dataset.pinged.replace("{name}", () => name));
  // Only the GM's ping turns everyone's eyes.
  if (!by) bringIntoView({ x, y });
  setTimeout(() => mark.remove(), SHOWN_MS);
});
