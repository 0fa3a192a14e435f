// A notice waits a few seconds before it is sent. A page that is being looked at withdraws it meanwhile.
import { post } from "../table/commands.js";
import { afterEachSwap } from "../table/page.js";

const { viewer } = document.body.dataset;
const state = () => document.getElementById("panel")?.dataset.wanted ?? document.getElementById("card-declaring")?.textContent ?? "";
let shown = "";

function withdraw() {
  if (viewer && !document.hidden) post("notices/seen/").catch(() => {});
}

afterEachSwap(() => {
  const [before, now] = [shown, state()];
  shown = now;
  // The GM's notice comes as the declarations end, and a player's as a question appears.
  if (now !== before && (viewer === "gm" ? before : now)) withdraw();
});
document.addEventListener("riposte:nudge", withdraw);
document.addEventListener("visibilitychange", withdraw);
