// Inviting phones, and who sits where.

import { request } from "../api.js";
import { button, byId, fill, make } from "../dom.js";
import { linkRow, qrCode } from "../links.js";
import { recall, remember } from "../memory.js";
import { closeSheet, closing, menuOf, openSheet, sheetIsOpen } from "../sheet.js";

/** @import { Invitation, Link, View } from "../types.js" */
/** @import { Table } from "./table.js" */

const TV_WIDTH = 900;

/** @param {View} view */
const people = (view) => [...view.players.entries()].filter(([, { bot, left }]) => !bot && !left);

/** @param {View} view */
export const freeSeats = (view) => (view.finished ? [] : people(view).filter(([, p]) => !p.phone));

/**
 * @param {Table} table
 * @param {string} method
 * @param {string} path
 */
async function change(table, method, path) {
  try {
    table.accept(await request(method, `/games/${table.view.id}/${path}`));
    await table.refreshPass();
  } catch (error) {
    await table.refused(error);
  }
}

/** @param {Invitation} invitation */
function invitationCard(invitation) {
  const { code, address, link } = invitation;
  const where = make("b", {}, address.replace("http://", ""));
  const typed = code
    ? [", or open ", where, " and type", make("b", { class: "short-code" }, code)]
    : [];
  const words = make("p", {}, "Scan this with a phone’s camera", ...typed);
  return make("div", { class: "invitation" }, qrCode(invitation), words, linkRow(link));
}

/** @type {(() => void) | null} what a change of seats does to the sheet that is open */
let onReseating = null;

/** @param {Table} table */
export function chooseSeat(table) {
  const { view, pass } = table;
  const seats = freeSeats(view).map(([seat, { name }]) => ({
    icon: "phone",
    label: `I am ${name}`,
    act: closing(() => change(table, "POST", `seats/${seat}`)),
  }));
  const standIn = closing(() => change(table, "POST", "creator"));
  const menu = menuOf([
    ...seats,
    { icon: "people", label: "Just watch", act: closeSheet },
    innerWidth >= TV_WIDTH && {
      icon: "tv",
      label: "Show it on this TV",
      act: () => location.assign(`/games/${view.id}/tv`),
    },
    pass.house && { icon: "key", label: "Run the game from here", act: standIn },
  ]);
  const text = seats.length
    ? "Take your seat, and play your turns on this phone."
    : "Every seat has a phone. Whoever started the game can hand one over.";
  openSheet({ title: "Who are you?", text, body: [menu] });
  onReseating = () => menu.isConnected && chooseSeat(table);
}

/**
 * @param {Table} table
 * @param {number} seat
 */
async function handOver(table, seat) {
  const { id, players } = table.view;
  try {
    /** @type {Link} */
    const link = await request("POST", `/games/${id}/seats/${seat}/handover`);
    const { name } = players[seat];
    const code = qrCode(link);
    onReseating = () => {
      const moved = code.isConnected && table.view.players[seat].phone;
      if (moved)
        openSheet({
          title: `${name} is on the new phone`,
          body: [button("button primary large", closeSheet, "Done")],
        });
    };
    openSheet({
      title: `${name}’s new phone`,
      text: "The first phone to scan this gets the seat, and any other phone loses it.",
      body: [code, linkRow(link.link)],
    });
  } catch (error) {
    await table.refused(error);
  }
}

/** @param {Table} table */
function seatRows(table) {
  const { view, pass } = table;
  return people(view).map(([seat, { name, phone }]) => {
    const here = seat === pass.seat;
    const without = pass.creator ? "No phone: plays here" : "Plays where the game was started";
    const where = here ? "On this phone" : phone ? "On their own phone" : without;
    /** @type {(label: string, act: () => unknown) => HTMLElement} */
    const action = (label, act) => {
      const element = button("button quiet", act, label);
      element.setAttribute("aria-label", `${label}: ${name}`);
      return element;
    };
    const free = () => change(table, "DELETE", `seats/${seat}`);
    const sit = closing(() => change(table, "POST", `seats/${seat}`));
    return make(
      "li",
      {},
      make("span", {}, make("b", {}, name), make("small", { class: "aside" }, where)),
      phone && (here || pass.creator) && action(here ? "Not me" : "Take back", free),
      !phone && pass.seat === null && action("That is me", sit),
      pass.creator && action("Hand over", () => handOver(table, seat)),
    );
  });
}

/** @param {Table} table */
export function mountSeats(table) {
  const { id } = table.view;
  if (!table.pass.shared) return;
  const seats = make("ul", { class: "seats" });
  /** @returns {Promise<Invitation>} */
  const invitation = () => request("GET", `/games/${id}/invitation`);

  async function invite() {
    try {
      const body = [invitationCard(await invitation()), !table.view.finished && seats];
      openSheet({ title: "Join on your phone", body });
    } catch (error) {
      await table.refused(error);
    }
  }

  byId("invite").hidden = false;
  byId("invite").addEventListener("click", invite);
  byId("sit").addEventListener("click", () => chooseSeat(table));
  invitation().then(
    (shown) => fill(byId("side-invitation"), invitationCard(shown)),
    () => {}, // The button reports the cause, if anyone wants to invite.
  );

  let drawn = "";
  table.onChange((before) => {
    const { view, pass } = table;
    if (view.revision !== before.revision && sheetIsOpen()) onReseating?.();
    byId("side-invitation").hidden = view.finished || !(table.tv || freeSeats(view).length);
    const seating = JSON.stringify([view.revision, pass, people(view).length]);
    if (seating !== drawn) fill(seats, ...seatRows(table));
    drawn = seating;
  });

  // The first visit to a game opens on what there is to do.
  const { view, pass } = table;
  if (table.tv || view.finished || recall(`visited/${id}`) || sheetIsOpen()) return;
  remember(`visited/${id}`, "yes");
  const alone = people(view).length < 2 || people(view).some(([, { phone }]) => phone);
  if (!pass.creator && pass.seat === null) chooseSeat(table);
  else if (pass.creator && !alone && !view.version && innerWidth < 1000) invite();
}
