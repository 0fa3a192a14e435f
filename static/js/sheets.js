// Rows of the generated forms, added and removed in place.

let lastKey = Date.now();

const announce = (list) => list.dispatchEvent(new Event("input", { bubbles: true }));
const own = (list, selector) => list.querySelector(`:scope > ${selector}`);

function addRow(list) {
  const rows = own(list, ".record__rows");
  const full = rows.children.length >= Number(list.dataset.most);
  own(list, ".record__full").hidden = !full;
  if (full) return;
  const template = own(list, "template");
  rows.insertAdjacentHTML("beforeend", template.innerHTML.replaceAll(template.dataset.key, `n${++lastKey}`));
  rows.lastElementChild.querySelector(".field, .check input")?.focus();
}

function removeRow(list, row) {
  row.remove();
  own(list, ".record__full").hidden = true;
  own(list, "[data-add-row]").focus();
  announce(list);
}

document.addEventListener("click", (event) => {
  const button = event.target.closest("[data-add-row], [data-remove-row]");
  if (!button) return;
  const list = button.closest(".record__list");
  if (button.matches("[data-add-row]")) addRow(list);
  else removeRow(list, button.closest(".record__row"));
});

// A long sheet that was refused opens at its first mistake.
const mistake = document.querySelector("form .error:not([hidden])");
mistake?.scrollIntoView({ block: "center" });
mistake?.closest(".cell, .form-field")?.querySelector("[aria-invalid]")?.focus();
