// Two gestures that the server measures as they go: dragging a token, and the ruler.

import { announce, base } from "../table/page.js";
import { cellAt, isGm, latestOnly, part, send, set, show, written } from "./board.js";
import { askToMove, planMove } from "./forms.js";

function measurer(values) {
  let asked;
  let answered;
  let isOver = false;
  const ask = latestOnly(async (query) => {
    const { sketch } = await (await fetch(`${base}map/measure/?${query}`)).json();
    if (!isOver) show("gesture", sketch);
  });
  return {
    measure(to, via = []) {
      const query = `${new URLSearchParams({ ...values, to: written([to]), via: written(via) })}`;
      if (query !== asked) answered = ask((asked = query));
      return answered;
    },
    stop() {
      isOver = true;
      show("gesture");
    },
  };
}

export function ruler(start) {
  const { measure, stop } = measurer({ from: written([cellAt(start)]) });
  // Its reading stays until the next gesture.
  return { move: (point) => measure(cellAt(point)), end: (point) => measure(cellAt(point)), cancel: stop };
}

export function dragToken(token, start) {
  const { measure, stop } = measurer({ who: token.id, from: written([token]) });
  const ghost = part("scratch").appendChild(token.element.cloneNode(true));
  const via = [];
  ghost.removeAttribute("id");
  ghost.classList.add("token--ghost");

  const grip = { x: Math.floor(start.x) - token.x, y: Math.floor(start.y) - token.y };
  const cellFor = ({ x, y }) => cellAt({ x: x - grip.x, y: y - grip.y }, token.span);

  function cancel() {
    ghost.remove();
    stop();
  }

  async function intend(to) {
    await measure(to, via);
    const refused = part("gesture").querySelector(".sketch--refused");
    const staysPut = written([to]) === written([token]);
    if (refused) announce(refused.dataset.words);
    else if (staysPut) await send("drop", { who: token.id });
    else if (!planMove(token.id, [...via, to])) await askToMove(token.id, [...via, to]);
  }

  return {
    cancel,
    mark: (point) => via.push(cellFor(point)),
    move(point) {
      set(ghost, { x: token.x + point.x - start.x, y: token.y + point.y - start.y });
      measure(cellFor(point), via);
    },
    async end(point) {
      const to = cellFor(point);
      set(ghost, to);
      if (!isGm) await intend(to);
      else if (written([to]) !== written([token])) await send("place", { who: token.id, to: written([to]) });
      cancel();
    },
  };
}
