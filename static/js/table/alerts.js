// Tells a player that an answer is wanted: the title, a vibration, and a chime, which they can turn on or off.

import { afterEachSwap, announce, toast } from "./page.js";

const title = document.title;
const soundSwitch = document.getElementById("sound");

let wanted = "";
let audio;

// An iPhone cannot vibrate for a page, so there the chime starts on. Its silent switch still mutes it.
const byDefault = navigator.maxTouchPoints > 0 && !navigator.vibrate ? "on" : "off";
const wantsSound = () => (localStorage.getItem("chime") ?? byDefault) === "on";

// Safari lets sound start only during a tap or a key press, and suspends it again whenever the phone is locked.
function wakeAudio() {
  audio ??= new AudioContext();
  if (audio.state !== "running") audio.resume().catch(() => {});
}

function chime() {
  wakeAudio();
  const volume = new GainNode(audio, { gain: 0.2 });
  volume.gain.exponentialRampToValueAtTime(0.001, audio.currentTime + 0.7);
  const tone = new OscillatorNode(audio, { frequency: 880 });
  tone.connect(volume).connect(audio.destination);
  tone.start();
  tone.stop(audio.currentTime + 0.7);
}

function alertPlayer() {
  // Browsers refuse both until the page has been touched.
  if (navigator.userActivation?.hasBeenActive === false) return;
  navigator.vibrate?.([120, 60, 120]);
  if (wantsSound()) chime();
}

function followPanel() {
  const panel = document.getElementById("panel");
  const now = (panel?.dataset.wanted ?? "") + (document.getElementById("called")?.dataset.wanted ?? "");
  if (now === wanted) return;
  wanted = now;
  document.title = wanted ? `● ${toast.dataset.wanted} · ${title}` : title;
  if (!wanted) return;
  alertPlayer();
  // Someone typing in the chat keeps both their place and their view of it.
  const typing = document.activeElement.matches(".say .field");
  document.getElementById("show-log").ariaPressed = typing;
  if (document.activeElement === document.body) panel.querySelector("h2[tabindex]")?.focus({ preventScroll: true });
}

afterEachSwap(followPanel);

document.addEventListener("riposte:nudge", () => {
  announce(toast.dataset.nudge);
  alertPlayer();
});

if (soundSwitch) {
  for (const gesture of ["click", "touchend", "keydown"]) {
    document.addEventListener(gesture, () => wantsSound() && wakeAudio(), { capture: true });
  }
  soundSwitch.ariaChecked = wantsSound();
  soundSwitch.addEventListener("click", () => {
    localStorage.setItem("chime", wantsSound() ? "off" : "on");
    soundSwitch.ariaChecked = wantsSound();
    if (wantsSound()) chime();
  });
}
