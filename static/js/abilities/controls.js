// The lists, boxes and buttons that an ability's sentences are made of. Every word is set as text.

export const root = document.querySelector("#builder");
export const says = root.dataset;
export const words = JSON.parse(says.words);

const [PLUS, CLOSE] = document.querySelector("#icons").content.children;

export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.flat(Infinity).filter(Boolean));
  return made;
}

export const word = (text) => element("b", {}, text);
export const clause = (kind, ...children) => element("div", { className: `clause clause--${kind}` }, children);

function changed(control, redraw) {
  control.dispatchEvent(new CustomEvent("edited", { bubbles: true, detail: { redraw } }));
}

export function list(name, labels, value, set) {
  const options = Object.entries(labels).map(([key, label]) => new Option(label, key, false, key === String(value)));
  const control = element("select", { className: "field" }, options);
  control.setAttribute("aria-label", name);
  control.addEventListener("change", () => {
    set(control.value);
    changed(control, true);
  });
  return control;
}

export function box(name, value, set, properties = {}) {
  const control = element("input", { className: "field", value, placeholder: name, autocomplete: "off", ...properties });
  control.setAttribute("aria-label", name);
  control.addEventListener("input", () => {
    set(control.value);
    changed(control, false);
  });
  return control;
}

function button(className, action, ...children) {
  const control = element("button", { type: "button", className }, children);
  control.addEventListener("click", () => {
    action();
    changed(control, true);
  });
  return control;
}

export const adder = (name, action, quiet = true) => button(quiet ? "btn btn--quiet" : "btn", action, PLUS.cloneNode(true), name);

export const remover = (name, action) =>
  button("btn btn--quiet btn--icon", action, CLOSE.cloneNode(true), element("span", { className: "sr" }, `${says.remove} · ${name}`));

// What is no number is kept as typed: it may be dice, and the server names any mistake.
function typed(text) {
  if (text.includes("/")) return text.split("/").map(typed);
  const digits = text.replace(/[−–]/, "-").replaceAll(/\s/g, "");
  return /^[+-]?\d+$/.test(digits) ? Number(digits) : text.trim();
}

export function number(name, value, set, { signed = false, placeholder = name } = {}) {
  const shown = [value].flat().map((each) => (signed && each > 0 ? `+${each}` : each));
  return box(name, shown.join("/"), (text) => set(typed(text)), { className: "field field--short", placeholder });
}

export function amount(value, set, options) {
  const isQuantity = typeof value === "string" && Object.hasOwn(words.quantities, value);
  const kinds = { "": says.number, ...words.quantities };
  return [
    Object.keys(kinds).length > 1 && list(says.kindOfAmount, kinds, isQuantity ? value : "", (key) => set(key || 1)),
    !isQuantity && number(says.amount, value, set, options),
  ];
}
