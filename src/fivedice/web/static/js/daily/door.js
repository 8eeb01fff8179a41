// The home page's way to the daily game. It shows the streak.

import { asRefusal } from "../shared/api.js";
import { dataIn, fill, make } from "../shared/dom.js";
import { today } from "../shared/formats.js";
import { me } from "../shared/me.js";
import { gettext, ngettext } from "../shared/messages.js";
import { calendarOf } from "./start.js";

/** @param {HTMLAnchorElement} door */
export function mountDailyDoor(door) {
  const name = me(dataIn("friends").names);
  const note = door.querySelector(".aside");
  if (!name || !note) return;

  /** @param {import("../shared/types.js").Calendar} calendar */
  const isDone = ({ days }) => (days[today()]?.status ?? "playing") !== "playing";

  const showNote = async () => {
    const calendar = await calendarOf(name).catch((error) => void asRefusal(error));
    if (!calendar) return;
    const { streak } = calendar;
    const words = [
      isDone(calendar) ? gettext("Played today") : gettext("Play today’s dice"),
      streak > 0 && ngettext("%(count)s day in a row", "%(count)s days in a row", streak),
    ];
    fill(note, ...words.map((line) => line && make("span", {}, line, " ")));
  };

  addEventListener("pageshow", showNote);
  document.addEventListener("visibilitychange", showNote); // It may be another day by now.
}
