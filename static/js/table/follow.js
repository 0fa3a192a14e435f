// Keeps what matters in sight: whoever acts, the top of a new card, and a player's own place in the order.

import { afterEachSwap } from "./page.js";

// Only a change moves anything, so that someone who has scrolled away is left there.
function whenItChanges(selector, action) {
  let last;
  afterEachSwap(() => {
    const element = document.querySelector(selector);
    if (element && element.id !== last) action(element);
    last = element?.id;
  });
}

// Unlike scrollIntoView, this moves the order alone and never the page around it.
function centre(unit) {
  const order = document.getElementById("order");
  const row = unit.offsetParent ? unit : (unit.closest(".band") ?? unit);
  const [box, frame] = [row.getBoundingClientRect(), order.getBoundingClientRect()];
  const offCentre = (start, end) =>
    box[start] < frame[start] || box[end] > frame[end] ? (box[start] + box[end] - frame[start] - frame[end]) / 2 : 0;
  order.scrollBy(offCentre("left", "right"), offCentre("top", "bottom"));
}

function showTop(card) {
  for (const pane of document.querySelectorAll(".stage, #stage")) pane.scrollTop = 0;
  const isBeingRead = card.getBoundingClientRect().bottom > 0 && !document.activeElement.closest("aside");
  if (card.getBoundingClientRect().top < 0 && isBeingRead) card.scrollIntoView();
}

afterEachSwap(() => {
  const mine = new Set([...document.querySelectorAll("#me [data-who]")].map((me) => `unit-${me.dataset.who}`));
  for (const unit of document.querySelectorAll(".phone .unit")) {
    if (mine.has(unit.id)) unit.dataset.mine = document.getElementById("me").dataset.you;
    else delete unit.dataset.mine;
  }
});
whenItChanges(".unit[aria-current]", centre);
whenItChanges("#order:not(:has([aria-current])) .unit[id^=unit]:not(.unit--done)", centre);
whenItChanges("#stage > .card", showTop);
whenItChanges("#panel > .sheet", (sheet) => (sheet.querySelector(".sheet__body").scrollTop = 0));
