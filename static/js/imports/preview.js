// Keeps "As player characters" while the GM leaves out, corrects and turns pages: each loads the preview anew.

const kind = document.getElementById("kind");
const key = `import-kind:${location.pathname}`;

if (kind) {
  kind.value = sessionStorage.getItem(key) ?? kind.value;
  kind.addEventListener("change", () => sessionStorage.setItem(key, kind.value));
}
