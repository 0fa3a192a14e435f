// A wound or an effect changes the odds of a form that is open, and both show in the order of play.

import { afterEachSwap } from "../table/page.js";

const conditions = () => [...document.querySelectorAll("#order :is(.life, .unit__health, .tags)")].map((each) => each.textContent).join();

let known = conditions();

afterEachSwap(() => {
  if (known === conditions()) return;
  known = conditions();
  for (const odds of document.querySelectorAll(".odds")) odds.dispatchEvent(new Event("stale"));
});
