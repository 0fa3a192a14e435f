// A part that needs a script of its own names it, so that a page without the part never loads it.

import { afterEachSwap } from "./page.js";

afterEachSwap(() => {
  for (const part of document.querySelectorAll("[data-module]")) import(part.dataset.module);
});
