// The creator's list of phones: removing one, and renewing the invitation.

import { request } from "../api.js";
import { ask, openDialog } from "../dialog.js";
import { button, make, set } from "../dom.js";

/** @import { Device, Devices } from "../types.js" */
/** @import { Table } from "./table.js" */

/**
 * @param {Table} table
 * @param {Device} device
 */
function nameOf({ view }, { seat, creator, own }) {
  if (own) return "This device";
  if (seat !== null) return `${view.players[seat].name}’s phone`;
  return creator ? "A device that runs the game" : "A device that is watching";
}

/**
 * @param {Table} table
 * @param {Device} device
 */
function deviceRow(table, device) {
  const name = nameOf(table, device);
  const time =
    device.joined && new Date(device.joined).toLocaleTimeString([], { timeStyle: "short" });
  const question = {
    title: "Remove this device?",
    text: `${name} loses the game, and any seat in it. The QR code and the short code change, so that it cannot come back. The others stay. A device that has the house key gets back in until that key is replaced.`,
    yes: "Remove",
    no: "Cancel",
    danger: true,
  };
  const act = () => table.changeSeating("DELETE", `devices?device=${device.id}`);
  const remove = button("button quiet", () => ask(question, act), "Remove");
  set(remove, { "aria-label": `Remove: ${name}` });
  const joined = time && make("small", { class: "aside" }, `Joined at ${time}`);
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
      title: "Phones in this game",
      body: [
        make("ul", { class: "seats" }, ...devices.map((device) => deviceRow(table, device))),
        make(
          "p",
          { class: "aside" },
          "With a new invitation, the old QR code, link and short code stop working. Those who are in stay in.",
        ),
        button("button large", renew, "Renew the invitation"),
      ],
    });
  } catch (error) {
    await table.refused(error);
  }
}
