// Keeps the screen on while someone is acting or declaring. Browsers allow it over HTTPS only.
import { afterEachSwap } from "./page.js";

let lock = null;

function follow() {
  const isWanted = !document.hidden && document.querySelector("#order :is([aria-current], .unit__ready)") !== null;
  if (isWanted) {
    lock ??= navigator.wakeLock?.request("screen").catch(() => null);
  } else {
    lock?.then((sentinel) => sentinel?.release());
    lock = null;
  }
}

afterEachSwap(follow);
document.addEventListener("visibilitychange", follow);
