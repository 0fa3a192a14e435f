// The map and the open form: a tap or a drag fills the form, and the map draws what the form says.

import { post } from "../table/commands.js";
import { announce } from "../table/page.js";
import { cellAt, draw, latestOnly, part, send, show, tokens, written } from "./board.js";

const dialog = document.getElementById("dialog");

// The input that the next tap on the map is for.
let picking = null;
// A path that waits for its form to open.
let awaited = null;

const openForm = () => [...document.querySelectorAll("form.sheet:has([data-target], [data-spots])")].at(-1);

// The options that must be chosen for an input to count.
function optionsOf(input) {
  const option = input.closest(".option__inner")?.parentElement.querySelector("input");
  return option ? [option, ...optionsOf(option)] : [];
}

const counts = (input) => optionsOf(input).every((option) => option.checked);

function find(selector) {
  const inputs = [...(openForm()?.querySelectorAll(selector) ?? [])];
  return inputs.find(counts) ?? inputs[0];
}

function commit(input) {
  for (const option of optionsOf(input)) option.checked = true;
  input.closest("details")?.setAttribute("open", "");
  input.dispatchEvent(new Event("change", { bubbles: true }));
  input.closest("label, .spots").scrollIntoView({ block: "nearest" });
}

export function pickTarget(who) {
  const input = find(`[data-target][value="${who}"]`);
  if (!input) return false;
  input.checked = input.type === "radio" || !input.checked;
  commit(input);
  return true;
}

// Returns whether one of the game's own actions takes the move.
export function planMove(who, path) {
  const input = find(`[data-spots="path"][data-of="${who}"]`);
  if (input) {
    input.value = written(path);
    commit(input);
    return true;
  }
  const change = document.querySelector(`#panel [hx-get*="key="][hx-get*="${who}"]`);
  if (!change || dialog.open) return false;
  awaited = [who, path];
  change.click();
  return true;
}

export const askToMove = (who, path) => send("ask", { who, path: written(path) });

// The caption asks for a place that is being picked, or that the chosen action still lacks.
function inviteToPick() {
  if (!part("view")) return;
  const inputs = [...(openForm()?.querySelectorAll("[data-spots]") ?? [])];
  const input = picking ?? inputs.find((each) => counts(each) && !each.value);
  const { pickPoint, pickPath } = part().dataset;
  part("invitation")?.remove();
  if (input) draw(part("plan"), "g", { id: "map-invitation", "data-words": input.dataset.spots === "point" ? pickPoint : pickPath });
  show();
}

function setPicking(input) {
  picking = input;
  document.body.classList.toggle("is-picking", Boolean(input));
  inviteToPick();
  if (!input) return;
  part("fold").ariaExpanded = true;
  part("view").focus();
}

export const stopPicking = () => picking && setPicking(null);

// Returns whether a form took the place. Open ground can be where a move ends, and anywhere can be aimed at.
export function pickSpot(point, isOpenGround) {
  const aim = find(isOpenGround ? "[data-spots]" : '[data-spots="point"]');
  const input = picking ?? (aim && counts(aim) && aim);
  if (!input) return false;
  const { span } = tokens().find((each) => each.id === input.dataset.of) ?? {};
  const nearestCorner = { x: Math.max(0, Math.round(point.x)), y: Math.max(0, Math.round(point.y)) };
  input.value = written([input.dataset.spots === "point" ? nearestCorner : cellAt(point, span)]);
  stopPicking();
  commit(input);
  return true;
}

// Returns the inputs that it changed.
function fill(form, measured) {
  const inputs = [...form.elements].filter((input) => input.name in measured);
  return inputs.filter((input) => {
    const values = measured[input.name];
    const [property, value] = ["checkbox", "radio"].includes(input.type) ? ["checked", values.includes(input.value)] : ["value", values[0]];
    const differs = input[property] !== value;
    input[property] = value;
    return differs;
  });
}

function contentOf(form) {
  const body = new URLSearchParams(new FormData(form));
  for (const [name, value] of Object.entries(JSON.parse(form.getAttribute("hx-vals")))) body.set(name, value);
  return body;
}

const survey = latestOnly(async (edited) => {
  const form = openForm();
  if (!form || !part("view")) return show("plan");
  const sent = contentOf(form);
  const { sketch, inputs } = await (await post("map/survey/", sent)).json();
  // Whatever changed the form meanwhile has asked for another survey.
  if (form !== openForm() || `${sent}` !== `${contentOf(form)}`) return;
  show("plan", sketch);
  inviteToPick();
  const changed = fill(form, inputs);
  if (changed.includes(edited)) announce(part().dataset.measured);
  if (changed.length) form.dispatchEvent(new Event("change"));
});

export function followForm() {
  if (picking && !picking.isConnected) stopPicking();
  if (awaited && dialog.querySelector("form.sheet")) {
    const move = awaited;
    awaited = null;
    // A game with no move action has nothing in its form for the path.
    if (!planMove(...move)) {
      dialog.close();
      askToMove(...move);
    }
  }
  survey();
}

document.addEventListener("change", ({ target }) => target.closest("form.sheet") && survey(target));
dialog.addEventListener("close", () => survey());

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-spots-do]");
  const input = button?.parentElement.querySelector("input");
  if (button?.dataset.spotsDo === "pick") setPicking(input);
  if (button?.dataset.spotsDo !== "clear") return;
  input.value = "";
  commit(input);
});
