// Behaviour that every page shares. Listeners sit on the document, so swapped-in markup needs no setup.

const YEAR = 365 * 24 * 60 * 60;

export async function copy(field) {
  field.select();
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

document.addEventListener("focusin", (event) => closeMenusAwayFrom(event.target));

document.addEventListener("keydown", (event) => {
  if (event.key !== "Escape") return;
  for (const menu of openMenus()) {
    menu.open = false;
    menu.querySelector("summary").focus();
  }
});
