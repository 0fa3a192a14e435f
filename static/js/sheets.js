// Forms: rows added, moved and removed in place, counters, and care for what is half typed.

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

// The server reads rows in the page's order. Moving the neighbour leaves the focus on the button.
function raiseRow(list, row) {
  row.after(row.previousElementSibling);
  if (!row.previousElementSibling) row.querySelector(".field, .check input")?.focus();
  row.scrollIntoView({ block: "nearest" });
  announce(list);
}

document.addEventListener("click", (event) => {
  const button = event.target.closest("[data-add-row], [data-raise-row], [data-remove-row]");
  if (!button) return;
  const list = button.closest(".record__list");
  if (button.matches("[data-add-row]")) addRow(list);
  else if (button.matches("[data-raise-row]")) raiseRow(list, button.closest(".record__row"));
  else removeRow(list, button.closest(".record__row"));
});

// A long sheet that was refused opens at its first mistake.
const mistake = document.querySelector("form .error:not([hidden])");
mistake?.scrollIntoView({ block: "center" });
mistake?.closest(".cell, .form-field")?.querySelector("[aria-invalid]")?.focus();

// The − and + beside a count.
document.addEventListener("click", (event) => {
  const button = event.target.closest(".counter [data-step]");
  if (!button) return;
  const count = button.parentElement.querySelector("input");
  count.stepUp(Number(button.dataset.step));
});

// Ctrl+S saves a sheet, and leaving a changed one other than by Save or Cancel asks first.
const editor = document.querySelector("form[data-unsaved]");
editor?.addEventListener("input", () => (editor.dataset.unsaved = "yes"));
editor?.addEventListener("submit", () => (editor.dataset.unsaved = "no"));
editor?.querySelector("[data-discard]").addEventListener("click", () => (editor.dataset.unsaved = "no"));
document.addEventListener("keydown", (event) => {
  if (!editor || event.key !== "s" || !(event.ctrlKey || event.metaKey)) return;
  event.preventDefault();
  editor.requestSubmit();
});
window.addEventListener("beforeunload", (event) => {
  if (editor?.dataset.unsaved === "yes") event.preventDefault();
});

// An ability picked from the search box, or entered in it, becomes a line of the list below.
function addAbility(search) {
  const list = search.closest("[data-abilities]").querySelector("textarea");
  const name = search.value.trim();
  if (!name) return;
  const options = [...search.list.options];
  const found = options.filter((option) => option.text.toLowerCase().includes(name.toLowerCase()));
  list.value = `${list.value.trimEnd()}\n${found.length === 1 ? found[0].value : name}`.trimStart();
  list.scrollTop = list.scrollHeight;
  search.value = "";
  announce(list);
}

document.addEventListener("input", (event) => {
  const isPicked = !event.inputType || event.inputType === "insertReplacementText";
  if (isPicked && event.target.matches("[data-find-ability]")) addAbility(event.target);
});
document.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !event.target.matches("[data-find-ability]")) return;
  event.preventDefault();
  addAbility(event.target);
});
