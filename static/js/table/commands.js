// Sending commands: each happens once, and a refusal is shown beside its field with what was typed intact.

import { catchUpWith } from "./live.js";
import { announce, base, toast } from "./page.js";

// For each element, the command it sent that has had no answer.
const unanswered = new WeakMap();

const isCommand = (ctx) => ctx.request.method === "POST" && !ctx.sourceElement.matches("[data-quiet]");

// Unlike randomUUID, getRandomValues exists over plain HTTP.
const newId = () => [...crypto.getRandomValues(new Uint32Array(3))].map((n) => n.toString(36)).join("");

function begin(source, body) {
  // The same command after no answer keeps its id, in case the first one did arrive.
  const earlier = unanswered.get(source);
  const command = { id: earlier?.body === body ? earlier.id : newId(), body, inFlight: true };
  unanswered.set(source, command);
  return command;
}

function settle(source, command, response) {
  command.inFlight = false;
  // Neither a failure nor a rate limit says whether an earlier try got through.
  const isSettled = response.status < 500 && response.status !== 429;
  if (isSettled && unanswered.get(source) === command) unanswered.delete(source);
}

const RETRY_MS = [300, 1000, 2000, 4000, 8000, 8000, 8000, 8000];
const PATIENCE_MS = 15_000;
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

// A command that gets no answer is sent again by itself. Its id makes that safe.
async function persistently(send) {
  for (const wait of RETRY_MS) {
    const response = await send(AbortSignal.timeout(PATIENCE_MS)).catch(() => null);
    // A proxy answers 502 or more for a server that it cannot reach. A 503 is the server's own word.
    if (response && (response.status < 502 || response.status === 503)) {
      if (toast.textContent === toast.dataset.retrying) announce("");
      return response;
    }
    if (wait !== RETRY_MS[0]) announce(toast.dataset.retrying);
    await pause(wait);
  }
  return send(AbortSignal.timeout(PATIENCE_MS));
}

function clearError(source) {
  for (const error of source.querySelectorAll("[data-refusal]")) error.remove();
  for (const field of source.querySelectorAll("[aria-invalid]")) field.removeAttribute("aria-invalid");
}

function showError(source, words, headers) {
  const name = CSS.escape(decodeURIComponent(headers.get("X-Field") ?? ""));
  const field = name && source.querySelector(`[data-field="${name}"], [name="${name}"]`);
  const place = field ? field.closest(".stepper, .form-field, .throw__dice") ?? field : source.querySelector(".dock__preview");
  if (headers.get("X-Overrulable")) source.querySelector("[data-overrule]")?.removeAttribute("hidden");
  if (!place || !source.isConnected) return announce(words);

  const error = Object.assign(document.createElement("p"), { className: "error", role: "alert", textContent: words });
  error.dataset.refusal = "";
  if (!field) return place.replaceChildren(error);
  if (place.matches(".form-field, .throw__dice, .stepper, fieldset")) place.append(error);
  else place.parentElement.append(error);
  field.closest("details")?.setAttribute("open", "");
  if (field.matches("input, select, textarea")) {
    field.setAttribute("aria-invalid", "true");
    field.focus();
  }
  error.scrollIntoView({ block: "nearest" });
}

function succeed(source, sent) {
  // Only what was sent is cleared: the person may have typed on since.
  for (const field of source.matches("[data-resets]") ? source.querySelectorAll(".field") : []) {
    if (field.value === sent.get(field.name)) field.value = "";
  }
  if (source.dataset.done) announce(source.dataset.done);
  document.dispatchEvent(new CustomEvent("riposte:done", { detail: { source, sent } }));
}

document.addEventListener("htmx:config:request", (event) => {
  const { ctx } = event.detail;
  if (!isCommand(ctx)) return;
  const body = `${ctx.request.action} ${new URLSearchParams(ctx.request.body)}`;
  const earlier = unanswered.get(ctx.sourceElement);
  if (earlier?.inFlight && earlier.body === body) return event.preventDefault();
  ctx.command = begin(ctx.sourceElement, body);
  ctx.request.headers["X-Command-Id"] = ctx.command.id;
  ctx.sent = new URLSearchParams(ctx.request.body);
  // A push can remove the element before its response comes, and its events would then go unheard.
  ctx.fetch = (address, options) => {
    const source = ctx.sourceElement;
    source.ariaBusy = true;
    const sending = address.includes("/do/") ? persistently((signal) => fetch(address, { ...options, signal })) : fetch(address, options);
    return sending.finally(() => (source.ariaBusy = null)).then((response) => answered(ctx, response), () => failed(ctx));
  };
});

async function answered({ sourceElement: source, sent, command }, response) {
  settle(source, command, response);
  clearError(source);
  if (response.ok) {
    succeed(source, sent);
    if (response.headers.has("X-Table")) location.assign(response.headers.get("X-Table"));
    else catchUpWith(JSON.parse(response.headers.get("X-Bookmark")));
  } else {
    showError(source, await reasonFor(response), response.headers);
  }
  return new Response(null, { status: 204 });
}

function failed({ command }) {
  command.inFlight = false;
  announce(toast.dataset.offline);
  return new Response(null, { status: 204 });
}

export function post(address, body, headers = {}, signal = null) {
  const csrf = JSON.parse(document.documentElement.getAttribute("hx-headers:inherited"));
  return fetch(base + address, { method: "POST", body, signal, headers: { ...csrf, "HX-Request": "true", ...headers } });
}

let lastCommand = Promise.resolve();

// For a command that no element sends. They go one after the other, so that two quick moves land in the order that they were made.
export function sendCommand(name, values) {
  lastCommand = lastCommand.then(async () => {
    const sent = new URLSearchParams(values);
    const command = begin(document, `${name} ${sent}`);
    const response = await persistently((signal) => post(`do/${name}/`, sent, { "X-Command-Id": command.id }, signal)).catch(() => null);
    if (!response) return announce(toast.dataset.offline);
    settle(document, command, response);
    if (response.ok) catchUpWith(JSON.parse(response.headers.get("X-Bookmark")));
    else announce(await reasonFor(response));
  });
  return lastCommand;
}

export async function reasonFor(response) {
  if (response.headers.get("Content-Type")?.startsWith("text/plain")) return response.text();
  // These come from a proxy, which cannot know how far the server got.
  if (response.status > 501) return toast.dataset.offline;
  return response.status === 403 ? toast.dataset.forbidden : toast.dataset.failed;
}

// The second click of a double click would land on the next card, which nobody has read.
document.addEventListener(
  "click",
  (event) => {
    if (event.detail > 1 && event.target.closest("button[hx-post], form[hx-post] button:not([type=button])")) {
      event.preventDefault();
      event.stopPropagation();
    }
  },
  { capture: true },
);
