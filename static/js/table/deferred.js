// What is long and folded away is not pushed. A `data-deferred` element fetches its content once it is shown.
// The element around it says from where, in `data-source`, and changes `data-version` when the content changes.

import { afterEachSwap, base } from "./page.js";

const RETRY_MS = 2000;
const KEEP = "hx-morph-skip-children";
const SHUT = "details:not([open]), .option:not(:has(> label :checked))";

// The version that each element holds or is fetching, once pushes no longer fill it.
const held = new WeakMap();

const ownerOf = (part) => part.closest("[data-source]");

function hold(part) {
  part.setAttribute(KEEP, "");
  held.set(part, ownerOf(part).dataset.version);
}

async function load(part) {
  const { source, version } = ownerOf(part).dataset;
  hold(part);
  const response = await fetch(`${base}${source}&part=${part.dataset.deferred}`).catch(() => null);
  const text = response?.ok ? await response.text().catch(() => null) : null;
  if (!part.isConnected || held.get(part) !== version) return;
  if (text === null) {
    // A refusal means that the question has closed, and a push is on its way.
    return setTimeout(() => held.set(part, null) && loadWhatIsShown(), RETRY_MS);
  }
  await htmx.swap({ sourceElement: part, target: part, swap: "innerMorph", text });
}

function loadWhatIsShown() {
  for (const part of document.querySelectorAll("[data-source] [data-deferred]")) {
    const isWanted = held.has(part) ? held.get(part) !== ownerOf(part).dataset.version : part.querySelector(":scope > [data-missing]");
    if (isWanted && !part.closest(SHUT)) load(part);
  }
}

// A later push may propose another action, and so leave out the fields that this person is filling in.
function holdAround(input) {
  const part = input.parentElement?.closest("[data-source] [data-deferred]");
  if (!part) return;
  if (!held.has(part)) hold(part);
  holdAround(part);
}

htmx.config.morphIgnore.push(KEEP);
document.addEventListener("change", ({ target }) => {
  holdAround(target);
  loadWhatIsShown();
});
// A fighter's fall, or a new mask, may change a fetched part although what was pushed around it has not changed.
document.addEventListener("riposte:changed", () => {
  for (const part of document.querySelectorAll(`[data-deferred][${KEEP}]`)) held.set(part, null);
  loadWhatIsShown();
});
document.addEventListener("toggle", loadWhatIsShown, { capture: true });
afterEachSwap(loadWhatIsShown);
