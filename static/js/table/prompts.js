// The behaviour of a prompt's form: steppers, fields that depend on the target, and drafts of narration.

import { afterEachSwap } from "./page.js";

function step(stepper, by) {
  const field = stepper.querySelector("input");
  const { low, high, step: size } = stepper.dataset;
  const current = Number(field.value.replace(",", ".").replace("−", "-")) || 0;
  field.value = Math.min(Number(high), Math.max(Number(low), current + by * Number(size)));
  field.dispatchEvent(new Event("change", { bubbles: true }));
}

function offerAgainstTargets() {
  for (const offer of document.querySelectorAll("[data-against]")) {
    const allowed = offer.dataset.against.split(" ");
    const beside = offer.closest(".option__inner, form").querySelectorAll("[data-target]:checked");
    offer.disabled = offer.hidden = ![...beside].every((target) => allowed.includes(target.value));
  }
}

// A form can vanish mid-sentence, as when the GM reveals early. Its narration comes back in the next one.
const draftKey = (field) => `narration:${field.dataset.draft}`;
const restored = new WeakSet();

function restoreDrafts() {
  for (const field of document.querySelectorAll("[data-draft]")) {
    if (!restored.has(field) && !field.value) field.value = sessionStorage.getItem(draftKey(field)) ?? "";
    restored.add(field);
    if (field.name === "prose" && field.value) field.closest("details").open = true;
  }
}

// A player's page moves to a fight, or back to free play, whatever they are in the middle of saying.
const message = document.querySelector(".phone .say .field");
if (message) {
  const key = `message:${document.body.dataset.viewer}`;
  message.value ||= sessionStorage.getItem(key) ?? "";
  addEventListener("pagehide", () => sessionStorage.setItem(key, message.value));
}

// The button whose fold has yet to be filled, and will then take the focus.
let unfolding = null;

function focusUnfolded() {
  const fold = unfolding && document.getElementById(unfolding.dataset.unfolds);
  if (fold?.open && fold.querySelector("[data-missing]")) return;
  if (fold?.open) (document.getElementById(unfolding.dataset.focus) ?? fold.querySelector("button, input")).focus();
  unfolding = null;
}

function unfold(button) {
  const fold = document.getElementById(button.dataset.unfolds);
  fold.open = Boolean(button.dataset.focus) || !fold.open;
  unfolding = button;
  focusUnfolded();
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  if (button?.dataset.by) step(button.closest(".stepper"), Number(button.dataset.by));
  if (button?.dataset.unfolds) unfold(button);
  if (button?.id === "show-log") button.ariaPressed = button.ariaPressed !== "true";
});

document.addEventListener("keydown", (event) => {
  const by = { ArrowUp: 1, ArrowDown: -1 }[event.key];
  if (by && event.target.matches(".stepper input")) {
    event.preventDefault();
    step(event.target.closest(".stepper"), by);
  }
});

document.addEventListener("input", ({ target }) => {
  if (target.dataset.draft) sessionStorage.setItem(draftKey(target), target.value);
});

document.addEventListener("riposte:done", ({ detail: { source, sent } }) => {
  const prose = sent?.get("prose");
  const field = prose ? { dataset: { draft: "prose" }, value: prose } : source.querySelector("[data-draft]");
  if (!field) return;
  sessionStorage.removeItem(draftKey(field));
  // The next form may have arrived before this answer, and taken the draft.
  for (const next of document.querySelectorAll("[data-draft]")) {
    if (next.value !== field.value) continue;
    next.value = next.defaultValue;
    if (next.name === "prose") next.closest("details").open = false;
  }
});

document.addEventListener("change", offerAgainstTargets, { capture: true });
afterEachSwap(offerAgainstTargets);
afterEachSwap(restoreDrafts);
afterEachSwap(focusUnfolded);
