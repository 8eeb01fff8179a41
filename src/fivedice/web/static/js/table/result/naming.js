// Someone who began without a name is asked for it once there is a result to keep.

import { asRefusal } from "../../shared/api.js";
import { closeDialog, openDialog } from "../../shared/dialog.js";
import { button, byId, dataIn, fill, icon } from "../../shared/dom.js";
import { isUnnamed, nameChoice, STAND_IN, setMe } from "../../shared/me.js";
import { gettext } from "../../shared/messages.js";
import { complain } from "../../shared/notices.js";
import { adoptUnnamedGames, nameGame } from "../../shared/stand-in.js";

/** @import { Table } from "../table.js" */

/** @param {Table} table */
export function mountNaming(table) {
  const { id } = table.view;

  /** @param {string} name */
  async function keepUnder(name) {
    try {
      const view = await nameGame(id, name);
      setMe(view.players.find(({ bot }) => !bot)?.name ?? name);
      await adoptUnnamedGames();
      closeDialog();
      location.reload();
    } catch (error) {
      complain(asRefusal(error).message);
    }
  }

  const title = gettext("Keep this under your name");
  const ask = () =>
    openDialog({ title, body: [nameChoice(dataIn("names"), gettext("Save"), keepUnder)] });
  const offer = button("button", ask, icon("pencil"), title);
  table.onChange(() => {
    const [person, other] = table.view.players.filter(({ bot }) => !bot);
    const isStandIn = isUnnamed(id) && person?.name === STAND_IN && !other;
    fill(byId("naming"), table.view.winners.length > 0 && isStandIn && offer);
  });
}
