// Whoever has nothing to lose by seeing a game's dice is not asked.

import { dataIn } from "../shared/dom.js";
import { isSameName, me } from "../shared/me.js";

/** @type {string[]} */
const safeFor = dataIn("safe-for");

if (safeFor.some((name) => isSameName(name, me()))) {
  document.body.hidden = true;
  const query = new URLSearchParams(location.search);
  query.set("seen", "true");
  location.replace(`?${query}${location.hash}`);
}
