// Taking an import back.

import { asRefusal, change, LONG_TIMEOUT_MS } from "../shared/api.js";
import { ask } from "../shared/dialog.js";
import { gettext, ngettext } from "../shared/messages.js";
import { complain } from "../shared/notices.js";

/** @type {(id: string, games: number, shared?: number) => void} */
export function askToTakeBack(id, games, shared = 0) {
  const removes = ngettext(
    "That removes %(count)s game from the record book. You can import the file again.",
    "That removes %(count)s games from the record book. You can import the file again.",
    games,
  );
  const stay = ngettext(
    "%(count)s game stays, since a later import had it too.",
    "%(count)s games stay, since a later import had them too.",
    shared,
  );
  const question = {
    title: gettext("Take this import back?"),
    text: [games > 0 && removes, shared > 0 && stay].filter(Boolean).join(" "),
    yes: gettext("Take back"),
    no: gettext("Keep it"),
    danger: true,
  };
  ask(question, async () => {
    try {
      await change("DELETE", `/imports/${id}`, undefined, LONG_TIMEOUT_MS);
      location.reload();
    } catch (error) {
      const { code, message, followsLostAnswer } = asRefusal(error);
      if (code === "no_such_import" && followsLostAnswer) location.reload();
      else complain(message);
    }
  });
}

for (const past of document.querySelectorAll("button")) {
  const { games, shared } = past.dataset;
  if (games)
    past.addEventListener("click", () => askToTakeBack(past.value, Number(games), Number(shared)));
}
