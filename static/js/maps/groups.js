// Several tokens that the GM has boxed, and drags together.

import { centreOf, draw, part, send, set, tokens } from "./board.js";

let group = new Set();

export const isGrouped = (token) => group.size > 1 && group.has(token.id);

export function markGroup(ids = group) {
  group = new Set(ids);
  for (const { element, id } of tokens()) element.toggleAttribute("data-grouped", group.has(id));
}

export function toggleInGroup({ id }) {
  if (!group.delete(id)) group.add(id);
  markGroup();
}

export function dragBox(start) {
  const box = draw(part("scratch"), "rect", { class: "map__draft" });
  function move(point) {
    const [x, y] = [Math.min(start.x, point.x), Math.min(start.y, point.y)];
    const [width, height] = [Math.abs(point.x - start.x), Math.abs(point.y - start.y)];
    set(box, { x, y, width, height });
    const holds = (centre) => centre.x >= x && centre.x <= x + width && centre.y >= y && centre.y <= y + height;
    markGroup(tokens().flatMap((each) => (holds(centreOf(each)) ? [each.id] : [])));
  }
  return {
    move,
    cancel: () => box.remove(),
    end(point) {
      move(point);
      box.remove();
    },
  };
}

export function dragGroup(start) {
  const members = tokens().filter(isGrouped);
  const ghosts = draw(part("scratch"), "g", { class: "token--ghost" });
  for (const { element } of members) ghosts.appendChild(element.cloneNode(true)).removeAttribute("id");
  const offset = ({ x, y }) => [Math.floor(x) - Math.floor(start.x), Math.floor(y) - Math.floor(start.y)];
  return {
    cancel: () => ghosts.remove(),
    move: (point) => set(ghosts, { transform: `translate(${offset(point)})` }),
    async end(point) {
      const [right, down] = offset(point);
      if (right || down) await send("shift", { who: members.map((each) => each.id).join(" "), right, down });
      ghosts.remove();
    },
  };
}
