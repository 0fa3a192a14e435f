// Refuses a file that is too large before it is sent, and keeps a second click from importing it twice.

const form = document.getElementById("upload");
const { file } = form.elements;
const button = form.querySelector("button");
const status = form.querySelector("[role=status]");
const idle = status.textContent;

function setBusy(busy) {
  button.disabled = busy;
  status.textContent = busy ? status.dataset.busy : idle;
}

file.addEventListener("change", () => {
  file.setCustomValidity(file.files[0]?.size > Number(form.dataset.largest) ? form.dataset.tooLarge : "");
  file.reportValidity();
  setBusy(false);
});
form.addEventListener("submit", () => setBusy(true));
addEventListener("pageshow", () => setBusy(false));
