// The import box: files dropped anywhere on the page, and a refusal before too much is sent.

const LONG_PASTE = 200_000;

const form = document.getElementById("box");
const { text, files } = form.elements;

function objection() {
  const weight = [...files.files].reduce((sum, file) => sum + file.size, new Blob([text.value]).size);
  if (weight > Number(form.dataset.mostBytes)) return form.dataset.tooHeavy;
  return files.files.length > Number(form.dataset.mostFiles) ? form.dataset.tooMany : "";
}

form.addEventListener("submit", (event) => {
  const reason = objection();
  if (!reason) return;
  event.preventDefault();
  const refusal = document.getElementById("refusal");
  refusal.querySelector("span").textContent = reason;
  refusal.hidden = false;
  refusal.scrollIntoView({ block: "nearest" });
});

// The server takes far less in a field than in a file.
form.addEventListener("formdata", ({ formData }) => {
  if (text.value.length > LONG_PASTE) formData.set("text", new Blob([text.value]), "paste.txt");
});

document.addEventListener("dragover", (event) => {
  if (event.dataTransfer.types.includes("Files")) event.preventDefault();
});

document.addEventListener("drop", (event) => {
  if (!event.dataTransfer.files.length) return;
  event.preventDefault();
  files.files = event.dataTransfer.files;
  form.requestSubmit();
});
