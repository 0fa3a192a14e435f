// Keeps in sight a player's own token, and for the GM and spectators whoever acts.

import { centreOf, isGm, tokens, viewer } from "./board.js";
import { isPressed } from "./pointer.js";
import { bringIntoView } from "./view.js";

const SPARE_CELLS = 2.5;

let last;

// Only a change moves the view, so that someone who has panned away is left there.
export function followTokens() {
  const isPlayer = Boolean(viewer) && !isGm;
  const mine = tokens().filter((each) => each.isOwn || !isPlayer);
  const acting = mine.find((each) => each.element.hasAttribute("aria-current"));
  const token = acting ?? (isPlayer ? mine[0] : null);
  // The GM moves tokens by hand, and knows where they went.
  const now = { turn: acting?.id, id: token?.id, place: isGm ? "" : `${token?.x} ${token?.y}` };
  const beginsTurn = acting && now.turn !== last?.turn;
  const hasMoved = token && now.id === last?.id && now.place !== last.place;
  if ((beginsTurn || hasMoved) && !isPressed()) bringIntoView(centreOf(token), SPARE_CELLS);
  last = now;
}
