// The line above Declare and the odds always describe what Declare would send now, or else say nothing.
import { afterEachSwap } from "./page.js";

const RETRY_MS = 2000;
const PREVIEWS = ".dock__preview, .odds";
const FIGHT = "#order :is(.name, .life, .unit__health, .tags), #map-tokens, #map-doors, #map-walls, #map-fog";

const dialogBody = document.getElementById("dialog-body");
const forms = () => document.querySelectorAll("form.sheet");
const askAgain = (preview) => preview.dispatchEvent(new Event("stale"));
const touched = new WeakSet();
const described = new WeakMap();

const fightState = () => [...document.querySelectorAll(FIGHT)].map((each) => each.outerHTML).join();
const formState = (form) => `${new URLSearchParams(new FormData(form))} ${form.querySelector(".sheet__body").textContent}`;
let fight = fightState();
let dialogAddress;

// A push leaves ticks alone, which is right only once they are the person's own.
function followProposal(form) {
  for (const input of touched.has(form) ? [] : form.querySelectorAll("[data-proposed]")) {
    input.checked = input.dataset.proposed === "yes";
  }
}

function refresh() {
  const fightHasChanged = fight !== fightState();
  fight = fightState();
  for (const form of forms()) {
    const before = described.get(form);
    if (before !== undefined) followProposal(form);
    described.set(form, formState(form));
    if (before !== undefined && (fightHasChanged || before !== described.get(form))) {
      form.querySelectorAll(PREVIEWS).forEach(askAgain);
    }
  }
  if (fightHasChanged) document.dispatchEvent(new Event("riposte:changed"));
  // No push reaches a form in the dialog.
  if (fightHasChanged && dialogBody.querySelector("form.sheet")) {
    htmx.ajax("GET", dialogAddress, { target: dialogBody, swap: "innerMorph" });
  }
}

document.addEventListener("change", ({ target }) => {
  const form = target.closest("form.sheet");
  if (!form) return;
  if (target !== form) touched.add(form);
  described.set(form, formState(form));
});

document.addEventListener("htmx:config:request", ({ detail: { ctx } }) => {
  if (ctx.request.action.includes("dialogs/question/")) dialogAddress = ctx.request.action;
  const preview = ctx.sourceElement;
  if (!preview.matches(PREVIEWS)) return;
  ctx.fetch = async (address, options) => {
    const response = await fetch(address, options).catch(() => null);
    if (response?.ok) return response;
    if (!options.signal?.aborted) {
      preview.replaceChildren();
      setTimeout(() => askAgain(preview), RETRY_MS);
    }
    return new Response(null, { status: 204 });
  };
});

afterEachSwap(refresh);
