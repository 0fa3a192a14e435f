// For fights played over days: how long someone has been awaited, and how far a player has read.

import { afterEachSwap, base } from "./page.js";

const UNITS = [["day", 86_400], ["hour", 3600], ["minute", 60]];
const ago = new Intl.RelativeTimeFormat(document.documentElement.lang);

function showWaits() {
  for (const wait of document.querySelectorAll("[data-since]")) {
    const seconds = Date.now() / 1000 - wait.dataset.since;
    const [unit, length] = UNITS.find(([, size]) => seconds >= size) ?? [];
    wait.textContent = unit ? `${wait.dataset.words} ${ago.format(-Math.floor(seconds / length), unit)}` : "";
  }
}

function markRead() {
  // What the bar offers stays unread until it has been opened.
  if (document.getElementById("recap")) return;
  const entry = [...document.querySelectorAll("#entries > [id]")].at(-1)?.id.replace("entry-", "");
  const headers = JSON.parse(document.documentElement.getAttribute("hx-headers:inherited"));
  if (entry) navigator.sendBeacon(`${base}read/`, new URLSearchParams({ entry, csrfmiddlewaretoken: headers["X-CSRFToken"] }));
}

afterEachSwap(showWaits);
setInterval(showWaits, 30_000);

if (base.endsWith("/play/")) {
  // A first mark now, in case the browser is closed with no warning.
  markRead();
  document.addEventListener("visibilitychange", () => document.hidden && markRead());
  document.addEventListener("riposte:recheck", () => document.hidden || markRead());
  document.getElementById("recap")?.addEventListener("htmx:finally:request", ({ target, detail }) => {
    if (detail.ctx.response?.status !== 200) return;
    target.remove();
    // The mark left on leaving comes too late for a reload, which would offer the same recap again.
    markRead();
  });
}
