// The search box above a long list of options, such as a wizard's spells.

import { afterEachSwap } from "./page.js";

const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

function filter(box) {
  const wanted = plain(box.value.trim());
  for (const option of box.nextElementSibling.children) {
    option.hidden = !plain(option.firstElementChild.textContent).includes(wanted);
  }
}

document.addEventListener("input", ({ target }) => {
  if (target.matches("[data-filter]")) filter(target);
});

// Enter would declare the action.
document.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && event.target.matches("[data-filter]")) event.preventDefault();
});

afterEachSwap(() => document.querySelectorAll("[data-filter]").forEach(filter));
