// Keeps the page in step with the server. Pushes are numbered by stream, and any gap is mended by a refetch.

import { afterEachSwap, base } from "./page.js";

const EXPELLED = 4403;
const SILENCE_MS = 26_000;
const PATIENCE_MS = 15_000;
const GRACE_MS = 400;

const socket = document.getElementById("socket");
const indicator = document.getElementById("connection");
// A fight may have started between the making of this page and its first message.
const isFreePlay = "free" in socket.dataset;

let bookmark = JSON.parse(socket.dataset.bookmark);
let refetching = null;
let connection = null;
let silence;
let online = [];
let fights;
let isFirstBeat = true;

function showConnection(isLive) {
  const words = isLive ? indicator.dataset.live : indicator.dataset.lost;
  indicator.classList.toggle("live--lost", !isLive);
  if (indicator.lastElementChild.textContent !== words) indicator.lastElementChild.textContent = words;
}

function isBehind({ epoch, numbers }) {
  return epoch !== bookmark.epoch || Object.entries(numbers).some(([name, n]) => n > bookmark.numbers[name]);
}

// As after a restore from a backup, when the page would take new pushes for ones that it has seen.
function isAhead({ numbers }) {
  return Object.entries(numbers).some(([name, n]) => n < bookmark.numbers[name]);
}

async function fetchEverything() {
  const oldest = document.querySelector("#entries > [id]")?.id.replace("entry-", "") ?? "";
  // Not AbortSignal.timeout, which Safari lacks before 16.
  const patience = new AbortController();
  setTimeout(() => patience.abort(), PATIENCE_MS);
  const response = await fetch(`${base}refetch/?oldest=${oldest}`, { signal: patience.signal });
  if (!response.ok) throw new Error(`status ${response.status}`);
  const text = await response.text();
  await htmx.swap({ sourceElement: socket, target: socket, swap: "none", text });
  bookmark = JSON.parse(response.headers.get("X-Bookmark"));
}

// A failure needs no retry of its own: the next heartbeat finds the page behind again.
function refetch() {
  refetching ??= fetchEverything()
    .then(() => connection && showConnection(true), () => showConnection(false))
    .finally(() => (refetching = null));
  return refetching;
}

// The push that a heartbeat or a response tells of may still be on its way.
export function catchUpWith(latest) {
  if (isBehind(latest)) setTimeout(() => isBehind(latest) && refetch(), GRACE_MS);
}

async function recheckFight() {
  document.dispatchEvent(new Event("riposte:recheck"));
  const response = await fetch(socket.dataset.lobby).catch(() => null);
  const address = response?.ok && (await response.text());
  if (address) location.assign(address);
}

function showOnline() {
  const count = document.getElementById("online");
  if (count) count.textContent = online.length;
  for (const seat of document.querySelectorAll("[data-seat]")) {
    seat.classList.toggle("seat--online", online.includes(Number(seat.dataset.seat)));
  }
}

function takeBeat(beat) {
  showConnection(true);
  if (beat.numbers && isFirstBeat && isAhead(beat)) bookmark.epoch = null;
  if (beat.numbers) catchUpWith(beat);
  isFirstBeat = false;
  if (fights !== undefined && fights !== String(beat.fights)) recheckFight();
  fights = beat.fights?.toString();
}

// Returns whether htmx should swap the message's content in.
async function receive(message) {
  if (message.recheck_fight) recheckFight();
  if (message.nudge) document.dispatchEvent(new Event("riposte:nudge"));
  // What was shown while the socket was down is asked for as it comes back.
  if (message.handout || (message.beat && isFirstBeat)) {
    document.dispatchEvent(new CustomEvent("riposte:handout", { detail: message.handout ?? "" }));
  }
  if (message.online) {
    online = message.online;
    showOnline();
  }
  if (message.beat) takeBeat(message);
  if (!message.stream) return false;

  await refetching;
  const expected = bookmark.numbers[message.stream] + 1;
  const sameEpoch = message.epoch === bookmark.epoch;
  if (sameEpoch && message.number < expected) return false;
  if (sameEpoch && message.number === expected && !message.refetch) {
    bookmark.numbers[message.stream] = expected;
    return true;
  }
  await refetch();
  return false;
}

// A phone that slept, or a dropped network, can leave a socket that looks open and never closes.
function expectAHeartbeat({ socket }) {
  clearTimeout(silence);
  silence = setTimeout(() => socket.dispatchEvent(new CloseEvent("close", { code: 1006 })), SILENCE_MS);
}

socket.addEventListener("htmx:ws:after:connection", ({ detail }) => expectAHeartbeat(detail.connection));

let connectedBefore = false;

socket.addEventListener("htmx:ws:before:message:incoming", ({ detail }) => {
  if (!connection && socket.dataset.lobby && (connectedBefore || isFreePlay)) recheckFight();
  connection = detail.connection;
  connectedBefore = true;
  expectAHeartbeat(connection);
  const wanted = receive(JSON.parse(detail.message.data));
  detail.waitUntil(wanted.then((swap) => (detail.cancelled = !swap)));
});

socket.addEventListener("htmx:ws:close", ({ detail }) => {
  clearTimeout(silence);
  connection = null;
  isFirstBeat = true;
  showConnection(false);
  if (detail.code === EXPELLED) location.reload();
});

document.addEventListener("visibilitychange", () => document.hidden || refetch());
addEventListener("online", refetch);
addEventListener("offline", () => showConnection(false));
afterEachSwap(showOnline);

// Only now, so that no message comes before its listener.
socket.setAttribute("hx-ws:connect", socket.dataset.address);
htmx.process(socket);
