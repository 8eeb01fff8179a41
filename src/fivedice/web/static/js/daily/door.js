// The home page's way to the daily game. For whoever played it last, one tap starts today's.

import { asRefusal, request } from "../shared/api.js";
import { fill } from "../shared/dom.js";
import { today } from "../shared/formats.js";
import { me } from "../shared/me.js";
import { gettext } from "../shared/messages.js";
import { complain } from "../shared/notices.js";
import { playDaily } from "./start.js";

/** @import { Day } from "../shared/types.js" */

/** @param {HTMLAnchorElement} door leads to the page of daily games, unless a tap can start one */
export function mountDailyDoor(door) {
  /** @type {string[]} */
  const known = JSON.parse(door.dataset.names ?? "[]");
  const name = me(known);
  const note = door.querySelector(".aside");
  if (!name || !note) return;

  /** Someone who has finished is not led to their dice, since another may hold the phone now. */
  async function hasFinished() {
    /** @type {Day} */
    const { attempts } = await request("GET", `/daily/${today()}`);
    return attempts.some((each) => each.name === name && each.status !== "playing");
  }

  const showNote = async () => {
    const done = await hasFinished().catch(() => false);
    const played = gettext("%(name)s has played today’s", { name });
    fill(note, done ? played : toPlay);
  };

  const toPlay = gettext("Play today’s as %(name)s", { name });
  fill(note, toPlay);
  document.getElementById("other-days")?.removeAttribute("hidden");
  addEventListener("pageshow", showNote);
  document.addEventListener("visibilitychange", showNote); // It may be another day by now.
  door.addEventListener("click", async (event) => {
    event.preventDefault();
    try {
      if (await hasFinished()) location.assign(door.href);
      else await playDaily(name, today());
    } catch (error) {
      complain(asRefusal(error).message);
    }
  });
}
