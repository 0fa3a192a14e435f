// What the table's modules share.

export const base = document.body.dataset.base;
export const toast = document.getElementById("toast");

let fading;

export function announce(words) {
  // An open dialog covers everything outside it.
  (document.querySelector("dialog[open]") ?? document.body).append(toast);
  toast.textContent = words;
  clearTimeout(fading);
  fading = setTimeout(() => (toast.textContent = ""), 6000);
}

// Runs now, and after anything from the server has been put in the page.
export function afterEachSwap(action) {
  action();
  document.addEventListener("htmx:finally:swap", action);
}

// What a person has ticked, and where an error is shown, are theirs: a push leaves both alone.
htmx.config.morphIgnore.push("checked", "aria-invalid", "aria-busy", "data-selected", "data-mine");
