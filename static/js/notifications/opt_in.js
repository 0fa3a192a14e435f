// The switch that turns notices on for this device, and the reason when the browser cannot have them.
const panel = document.getElementById("notices");
const toggle = panel.querySelector("[role=switch]");
const { address, key, worker, subscribed } = panel.dataset;

function explain(reason) {
  for (const note of panel.querySelectorAll("[data-reason]")) note.hidden = note.dataset.reason !== reason;
}

function obstacle() {
  if (!isSecureContext) return "insecure";
  // Only Safari on an iPhone or an iPad has `standalone`.
  if (navigator.standalone === false) return "install";
  if (!("serviceWorker" in navigator && "PushManager" in window)) return "unsupported";
  return Notification.permission === "denied" ? "denied" : "";
}

const bytesOf = (text) => Uint8Array.from(atob(text.replaceAll("-", "+").replaceAll("_", "/")), (letter) => letter.charCodeAt(0));
const isOurs = (subscription) => `${new Uint8Array(subscription.options.applicationServerKey)}` === `${bytesOf(key)}`;

async function send(action, subscription) {
  const { endpoint, keys } = subscription.toJSON();
  const headers = JSON.parse(document.documentElement.getAttribute("hx-headers:inherited"));
  const response = await fetch(`${address}${action}/`, { method: "POST", headers, body: new URLSearchParams({ endpoint, ...keys }) });
  if (!response.ok) throw new Error(response.status === 422 ? "unsupported" : "failed");
}

async function pushManager() {
  await navigator.serviceWorker.register(worker);
  return (await navigator.serviceWorker.ready).pushManager;
}

async function turnOn() {
  // First, since Safari asks only during the tap itself.
  if ((await Notification.requestPermission()) !== "granted") throw new Error("denied");
  const manager = await pushManager();
  const earlier = await manager.getSubscription();
  if (earlier && !isOurs(earlier)) await earlier.unsubscribe();
  await send("on", await manager.subscribe({ userVisibleOnly: true, applicationServerKey: bytesOf(key) }));
}

// The browser keeps its subscription, which another campaign may be using.
async function turnOff() {
  const subscription = await (await pushManager()).getSubscription();
  if (subscription) await send("off", subscription);
}

toggle.addEventListener("click", async () => {
  const wanted = toggle.ariaChecked !== "true";
  toggle.disabled = true;
  try {
    await (wanted ? turnOn() : turnOff());
    toggle.ariaChecked = wanted;
    explain("");
  } catch (error) {
    explain(["denied", "unsupported"].includes(error.message) ? error.message : "failed");
  }
  toggle.disabled = false;
});

explain(obstacle());
if (!obstacle()) {
  const subscription = await (await pushManager()).getSubscription();
  toggle.ariaChecked = subscription !== null && JSON.parse(subscribed).includes(subscription.endpoint);
  toggle.disabled = false;
}
