// The one dialog that opens over the table.

import { reasonFor } from "./commands.js";
import { afterEachSwap, announce, base, toast } from "./page.js";

const dialog = document.getElementById("dialog");
const body = document.getElementById("dialog-body");

function show() {
  if (!dialog.open) dialog.showModal();
  const title = body.querySelector("h1, h2");
  if (title) dialog.ariaLabel = title.textContent;
  body.querySelector("[autofocus]")?.focus();
}

export function openDialog(name, query) {
  htmx.ajax("GET", `${base}dialogs/${name}/?${new URLSearchParams(query)}`, { target: body, swap: "innerHTML" });
}

// What a page fetches for itself is never replaced by an error page.
document.addEventListener("htmx:config:request", ({ detail: { ctx } }) => {
  ctx.fetch ??= async (...request) => {
    const response = await fetch(...request).catch(() => null);
    if (response?.ok) return response;
    if (ctx.request.method === "GET") announce(response ? await reasonFor(response) : toast.dataset.offline);
    return new Response(null, { status: 204 });
  };
});

new MutationObserver(() => body.firstElementChild && show()).observe(body, { childList: true });
dialog.addEventListener("close", () => dialog.open || body.replaceChildren());

document.addEventListener("riposte:done", ({ detail: { source } }) => {
  if (dialog.contains(source) && !source.matches("[data-stays]")) dialog.close();
  source.closest("details.menu")?.removeAttribute("open");
});

document.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  const { shows, reword, rule } = button?.dataset ?? {};
  if (button?.matches("[aria-haspopup]")) button.closest("details.menu")?.removeAttribute("open");
  if (rule !== undefined) openDialog("rule", { ...button.dataset, title: button.textContent });
  if (shows) body.replaceChildren(document.getElementById(shows).content.cloneNode(true));
  if (reword) openDialog("reword", { entry: reword });
});

// The log is rendered once for all players, so each page shows Edit on its own author's entries.
afterEachSwap(() => {
  for (const button of document.querySelectorAll(`[data-author="${document.body.dataset.viewer}"]`)) {
    button.classList.add("entry__edit--own");
  }
});
