// Behaviour that every page shares. Listeners sit on the document, so swapped-in markup needs no setup.

const YEAR = 365 * 24 * 60 * 60;

export async function copy(field) {
  field.select();
  // On iOS, select() does nothing to a read-only field.
  field.setSelectionRange(0, field.value.length);
  try {
    await navigator.clipboard.writeText(field.value);
    return true;
  } catch {
    // Over plain HTTP, as on a home network, browsers withhold the clipboard API.
    return document.execCommand("copy");
  }
}

async function copyLink(button) {
  const share = button.closest(".share");
  const status = share.querySelector("[role=status]");
  const copied = await copy(share.querySelector("input"));
  if (copied) button.focus();
  status.textContent = copied ? status.dataset.done : status.dataset.failed;
}

// Without a reload, which would lose whatever is half typed.
function setTheme(button) {
  document.documentElement.dataset.theme = button.value;
  document.cookie = `theme=${button.value}; path=/; max-age=${YEAR}; samesite=lax`;
  for (const other of document.querySelectorAll("button[name=theme]")) {
    other.setAttribute("aria-pressed", other.value === button.value);
  }
}

const openMenus = () => document.querySelectorAll("details.menu[open]");

function closeMenusAwayFrom(element) {
  for (const menu of openMenus()) {
    if (!menu.contains(element)) menu.open = false;
  }
}

document.addEventListener("click", (event) => {
  closeMenusAwayFrom(event.target);
  const button = event.target.closest("button");
  if (button?.matches("[data-copy]")) copyLink(button);
  if (button?.name === "theme") {
    event.preventDefault();
    setTheme(button);
  }
});

// A menu at the foot of a page would open out of sight.
function showMenu({ target }) {
  if (target.matches("details.menu[open]")) target.lastElementChild.scrollIntoView({ block: "nearest" });
}

document.addEventListener("toggle", showMenu, { capture: true });
// Safari gives no focus to a tapped link or button, but to whatever around it can take it, and that before the click.
document.addEventListener("focusin", ({ target }) => target.querySelector("details.menu[open]") || closeMenusAwayFrom(target));

document.addEventListener("keydown", (event) => {
  if (event.key !== "Escape") return;
  for (const menu of openMenus()) {
    menu.open = false;
    menu.querySelector("summary").focus();
  }
});

// A double click must not post twice. The guard lapses, as a post that is cancelled leaves the page in place.
const IMPATIENCE = 5000;
let posted = null;

window.addEventListener("submit", (event) => {
  const form = event.target;
  if (event.defaultPrevented || form.getAttribute("method") !== "post") return;
  if (posted?.form === form && event.timeStamp - posted.at < IMPATIENCE) event.preventDefault();
  else posted = { form, at: event.timeStamp };
});
window.addEventListener("pageshow", () => (posted = null));

// A sign-in link is spent by a POST, which no preview sends. Nor must a page that the browser loads on a guess.
const postItself = () => document.querySelector("form[data-posts-itself]")?.requestSubmit();
if (document.prerendering) document.addEventListener("prerenderingchange", postItself);
else postItself();

// The table has a help of its own, and no guide.
const guide = document.getElementById("guide");
document.querySelector("[data-guide]")?.addEventListener("click", () => guide.showModal());
document.addEventListener("keydown", (event) => {
  if (event.key === "?" && !event.target.closest("input, textarea, select")) guide?.showModal();
});
