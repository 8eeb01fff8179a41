// The creator's list of phones: removing one, and renewing the invitation.

import { request } from "../../shared/api.js";
import { ask, openDialog } from "../../shared/dialog.js";
import { button, make, set } from "../../shared/dom.js";
import { timeOfDay } from "../../shared/formats.js";
import { gettext } from "../../shared/messages.js";

/** @import { Device, Devices } from "../../shared/types.js" */
/** @import { Table } from "../table.js" */

/**
 * @param {Table} table
 * @param {Device} device
 */
function nameOf({ view }, { seat, creator, own }) {
  if (own) return gettext("This device");
  if (seat !== null) return gettext("%(name)s’s phone", view.players[seat]);
  return creator ? gettext("A device that runs the game") : gettext("A device that is watching");
}

/**
 * @param {Table} table
 * @param {Device} device
 */
function deviceRow(table, device) {
  const name = nameOf(table, device);
  const time = device.joined && timeOfDay(device.joined);
  const loss =
    device.seat === null
      ? gettext("That device loses the game.")
      : gettext(
          "%(name)s’s phone loses the game, and any seat in it.",
          table.view.players[device.seat],
        );
  const stopsRunning = device.creator ? gettext("It no longer scores for anyone.") : "";
  // Translators: "it" is a device that is removed from the game.
  const effects = gettext(
    "The QR code and the short code change, so that it cannot come back. The others stay. Members of the house can still watch, and the house key still opens everything.",
  );
  const question = {
    title: gettext("Remove this device?"),
    text: [loss, stopsRunning, effects].filter(Boolean).join(" "),
    yes: gettext("Remove"),
    no: gettext("Cancel"),
    danger: true,
  };
  const act = () => table.changeSeating("DELETE", `devices?device=${device.id}`);
  const remove = button("button quiet", () => ask(question, act), gettext("Remove"));
  set(remove, { "aria-label": gettext("Remove: %(device)s", { device: name }) });
  const joined = time && make("small", { class: "aside" }, gettext("Joined at %(time)s", { time }));
  return make("li", {}, make("span", {}, make("b", {}, name), joined), !device.own && remove);
}

/**
 * @param {Table} table
 * @param {() => unknown} showInvitation
 */
export async function showDevices(table, showInvitation) {
  const path = `/games/${table.view.id}`;

  async function renew() {
    try {
      await request("POST", `${path}/invitation`);
      showInvitation();
    } catch (error) {
      await table.refused(error);
    }
  }

  try {
    /** @type {Devices} */
    const { devices } = await request("GET", `${path}/devices`);
    openDialog({
      title: gettext("Phones in this game"),
      body: [
        make("ul", { class: "seats" }, ...devices.map((device) => deviceRow(table, device))),
        make(
          "p",
          { class: "aside" },
          gettext(
            "With a new invitation, the old QR code, link and short code stop working. Those who are in stay in.",
          ),
        ),
        button("button large", renew, gettext("Renew the invitation")),
      ],
    });
  } catch (error) {
    await table.refused(error);
  }
}
