// Someone who began without a name is asked for it once there is a result to keep.

import { asRefusal, request } from "../../shared/api.js";
import { closeDialog, openDialog } from "../../shared/dialog.js";
import { button, byId, dataIn, fill, icon } from "../../shared/dom.js";
import { isUnnamed, nameChoice, setMe, unnamedGames } from "../../shared/me.js";
import { gettext } from "../../shared/messages.js";
import { complain } from "../../shared/notices.js";

/** @import { View } from "../../shared/types.js" */
/** @import { Table } from "../table.js" */

/** @param {Table} table */
export function mountNaming(table) {
  const { id } = table.view;

  /** @param {string} name */
  async function keepUnder(name) {
    try {
      /** @type {View} */
      const view = await request("POST", `/games/${id}/name`, { name });
      setMe(view.players.find(({ bot }) => !bot)?.name ?? name);
      for (const game of unnamedGames.items) {
        await request("POST", `/games/${game.id}/name`, { name }).catch((error) => {
          if (asRefusal(error).willPass) throw error; // Otherwise it is gone, or has others in it.
        });
        unnamedGames.remove(game.id);
      }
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
  table.onChange(() =>
    fill(byId("naming"), table.view.winners.length > 0 && isUnnamed(id) && offer),
  );
}
