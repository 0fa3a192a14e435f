// Copies a round as a forum post. It is fetched at the click, so it is never staler than the choices beside it.

import { copy } from "../site.js";

const STATUS_MS = 5000;

// A round too long for one post is copied a part at each click.
let nextPart = new WeakMap();

function addressOf(button) {
  const address = new URL(button.dataset.post, location.href);
  for (const name of ["audience", "language"]) {
    const choice = button.form?.elements[name];
    if (choice) address.searchParams.set(name, choice.value);
  }
  if (button.form?.elements.story.checked) address.searchParams.set("story", "on");
  address.searchParams.set("part", nextPart.get(button) ?? 1);
  return address;
}

// Safari allows a copy only during the click itself, so the post cannot be awaited.
function fetchNow(address) {
  const request = new XMLHttpRequest();
  try {
    request.open("GET", address, false);
    request.send();
  } catch {
    return null;
  }
  return request.status === 200 ? { post: request.responseText, parts: Number(request.getResponseHeader("X-Parts")) } : null;
}

async function copyUnseen(post, beside) {
  const field = Object.assign(document.createElement("textarea"), { value: post, className: "sr", readOnly: true });
  beside.after(field);
  const copied = await copy(field);
  field.remove();
  return copied;
}

async function copyPost(button, post) {
  const preview = button.parentElement.querySelector("textarea");
  if (!preview) return (await copyUnseen(post, button)) ? "done" : "failed";
  Object.assign(preview, { value: post, hidden: false });
  return (await copy(preview)) ? "done" : "selected";
}

document.addEventListener("click", async (event) => {
  const button = event.target.closest("[data-post]");
  if (!button) return;
  const status = button.parentElement.querySelector("[role=status]");
  status.textContent = "";
  const part = nextPart.get(button) ?? 1;
  const fetched = fetchNow(addressOf(button));
  let outcome = fetched ? await copyPost(button, fetched.post) : "failed";
  const goesOn = outcome !== "failed" && part < fetched.parts;
  nextPart.set(button, goesOn ? part + 1 : 1);
  if (goesOn && outcome === "done") outcome = "part";
  status.textContent = status.dataset[outcome].replace("{n}", part).replace("{all}", fetched?.parts);
  if (goesOn && outcome === "selected") status.textContent += ` (${part}/${fetched.parts})`;
  if (outcome === "selected") return;
  button.focus();
  if (outcome === "done" && !button.form) setTimeout(() => (status.textContent = ""), STATUS_MS);
});

// A post made for one audience must not stay on show under another's name.
document.addEventListener("change", ({ target }) => {
  const form = target.closest("form.export");
  if (!form?.querySelector("textarea") || target.name === "round") return;
  nextPart = new WeakMap();
  form.querySelector("textarea").hidden = true;
  form.querySelector("[role=status]").textContent = "";
});
