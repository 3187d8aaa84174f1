// The games that another one has replaced, the latest last. They last as long as this tab.

import { Game } from "./game.js";
import { recall, remember } from "./tab-storage.js";

const STORED_AS = "hanoi-earlier-games";
const MOST_KEPT = 20;

const stored = () => JSON.parse(recall(STORED_AS) ?? "[]");
const store = (games) => remember(STORED_AS, JSON.stringify(games.slice(-MOST_KEPT)));

export const hasEarlierGame = () => stored().length > 0;

export const putAside = (game) => store([...stored(), game]);

/** Gives the latest. `current` goes to the back, so that asking again goes further into the past. */
export function swapForEarlierGame(current) {
  const games = stored();
  const earlier = Game.revived(games.pop());
  store(current.isWorthKeeping ? [current, ...games] : games);
  return earlier;
}
