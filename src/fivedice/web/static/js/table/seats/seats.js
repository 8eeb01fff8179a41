// Inviting phones, and who sits where.

import { addressOf, asRefusal, keepAsking, request } from "../../shared/api.js";
import { closeDialog, closing, dialogIsOpen, menuOf, openDialog } from "../../shared/dialog.js";
import { button, byId, fill, make } from "../../shared/dom.js";
import { recall, remember } from "../../shared/memory.js";
import { gettext, gettextWithNodes } from "../../shared/messages.js";
import { linkRow, qrCode } from "../../shared/qr-links.js";
import { showDevices } from "./devices.js";
import { handOver } from "./handover.js";

/** @import { Invitation, View } from "../../shared/types.js" */
/** @import { Table } from "../table.js" */

const TV_WIDTH = 900;

/** @param {View} view */
const people = (view) => [...view.players.entries()].filter(([, { bot, left }]) => !bot && !left);

/** @param {View} view */
const freeSeats = (view) => (view.finished ? [] : people(view).filter(([, p]) => !p.phone));

/** @param {Invitation} invitation */
function invitationCard(invitation) {
  const { code, address, link } = invitation;
  const where = make("b", {}, address.replace("http://", ""));
  const words = code
    ? gettextWithNodes("Scan this with a phone’s camera, or open %(address)s and type %(code)s", {
        address: where,
        code: make("b", { class: "short-code" }, code),
      })
    : [gettext("Scan this with a phone’s camera")];
  return make(
    "div",
    { class: "invitation" },
    qrCode(invitation),
    make("p", {}, ...words),
    linkRow(link),
  );
}

/** @type {(() => void) | null} what a change of seats does to the dialog that is open */
let onSeatingChange = null;

/** @param {Table} table */
export function chooseSeat(table) {
  const { view, pass } = table;
  const seats = (pass.may_sit ? freeSeats(view) : []).map(([seat, { name }]) => ({
    icon: "phone",
    label: gettext("I am %(name)s", { name }),
    act: closing(() => table.changeSeating("POST", `seats/${seat}`)),
  }));
  const runGame = closing(() => table.changeSeating("POST", "creator"));
  const menu = menuOf([
    ...seats,
    people(view).some(([, { phone }]) => phone) && {
      icon: "help",
      label: gettext("My seat is already taken"),
      act: () => explainTakenSeat(table),
    },
    { icon: "people", label: gettext("Just watch"), act: closeDialog },
    innerWidth >= TV_WIDTH && {
      icon: "tv",
      label: gettext("Show it on this TV"),
      act: () => location.assign(addressOf(`/games/${view.id}/tv`)),
    },
    pass.house && { icon: "key", label: gettext("Run the game from here"), act: runGame },
  ]);
  const whyNone = pass.may_sit
    ? gettext("Every seat has a phone. Whoever started the game can hand one over.")
    : (pass.loss ??
      gettext("This phone’s seat was taken back. Whoever started the game can hand you one."));
  const offer = view.series.games
    ? gettext("Take your seat, or just watch if you are sitting this game out.")
    : gettext("Take your seat, and play your turns on this phone.");
  const text = seats.length ? offer : whyNone;
  openDialog({ title: gettext("Who are you?"), text, body: [menu] });
  // Left open after the end, it would keep this phone from following to the rematch.
  onSeatingChange = () =>
    menu.isConnected && (table.view.finished ? closeDialog() : chooseSeat(table));
}

/**
 * Scanners and messengers open links in browsers with cookies of their own, so the same phone can
 * come back as a stranger.
 * @param {Table} table
 */
function explainTakenSeat(table) {
  const steps = [
    gettext(
      "If you joined from another app or browser on this phone, your seat is still there. Go back to it.",
    ),
    gettext(
      "Or ask whoever started the game to tap the people icon, then Hand over beside your name. Scan the code that they get.",
    ),
  ];
  openDialog({
    title: gettext("Getting your seat back"),
    text: gettext(
      "A seat belongs to the browser that took it, and some QR scanners and messengers have their own.",
    ),
    body: [
      ...steps.map((step) => make("p", {}, step)),
      button("button large", () => chooseSeat(table), gettext("Back")),
    ],
  });
}

/** @param {Table} table */
function seatRows(table) {
  const { view, pass } = table;
  return people(view).map(([seat, { name, phone }]) => {
    const here = seat === pass.seat;
    const without = pass.creator
      ? gettext("No phone: plays here")
      : gettext("Plays where the game was started");
    const where = here ? gettext("On this phone") : phone ? gettext("On their own phone") : without;
    /** @type {(label: string, act: () => unknown) => HTMLElement} */
    const action = (label, act) => {
      const element = button("button quiet", act, label);
      // Translators: read aloud for a button beside a player, as in "Hand over: Ann".
      element.setAttribute("aria-label", gettext("%(button)s: %(name)s", { button: label, name }));
      return element;
    };
    const free = () =>
      table.changeSeating("DELETE", `seats/${seat}?device=${table.view.players[seat].device}`);
    const sit = closing(() => table.changeSeating("POST", `seats/${seat}`));
    return make(
      "li",
      {},
      make("span", {}, make("b", {}, name), make("small", { class: "aside" }, where)),
      phone &&
        (here || pass.creator) &&
        action(here ? gettext("Not me") : gettext("Take back"), free),
      !phone && pass.seat === null && pass.may_sit && action(gettext("That is me"), sit),
      // Translators: moves a seat to another phone.
      pass.creator && action(gettext("Hand over"), () => handOver(table, seat)),
    );
  });
}

/** @param {Table} table */
export function mountSeats(table) {
  const { id } = table.view;
  if (!table.pass.shared) return;
  const seats = make("ul", { class: "seats" });
  const path = `/games/${id}/invitation`;
  const card = make("div");

  /** @param {Invitation} invitation */
  function drawInvitation(invitation) {
    if (card.querySelector("input")?.value === invitation.link && !table.view.finished) return;
    for (const frame of [card, byId("side-invitation")]) fill(frame, invitationCard(invitation));
  }

  /** A new revision may mean a renewed invitation, and a dead code must not stay on show. */
  async function refreshInvitation() {
    const { revision } = table.view;
    if (!table.pass.invited) return;
    try {
      /** @type {Invitation | null} */
      const invitation = await keepAsking(path, () => revision === table.view.revision);
      if (invitation) drawInvitation(invitation);
    } catch (error) {
      asRefusal(error); // The button reports the cause, if anyone wants to invite.
    }
  }

  async function invite() {
    try {
      drawInvitation(await request("GET", path));
      const manage = button(
        "button quiet",
        () => showDevices(table, invite),
        gettext("Remove a phone, or renew the code…"),
      );
      const body = [card, !table.view.finished && seats, table.pass.creator && manage];
      openDialog({ title: gettext("Join on your phone"), body });
    } catch (error) {
      await table.refused(error);
    }
  }

  byId("invite").addEventListener("click", invite);
  byId("sit").addEventListener("click", () => chooseSeat(table));
  refreshInvitation();

  let drawn = "";
  let wasInvited = table.pass.invited;
  table.onChange((before) => {
    const { view, pass } = table;
    if (view.revision !== before.revision || pass.invited !== wasInvited) refreshInvitation();
    wasInvited = pass.invited;
    // Other games that are over may have a rematch to join.
    byId("invite").hidden = !pass.invited || (view.finished && Boolean(view.daily));
    byId("side-invitation").hidden =
      !pass.invited || view.finished || !(table.tv || freeSeats(view).length);
    const seating = JSON.stringify([view.revision, view.finished, pass, people(view).length]);
    if (seating === drawn) return;
    drawn = seating;
    fill(seats, ...seatRows(table));
    if (dialogIsOpen()) onSeatingChange?.();
  });

  // The first visit to a game opens on what there is to do.
  const { view, pass } = table;
  if (!pass.invited || table.tv || view.finished || recall(`visited/${id}`) || dialogIsOpen())
    return;
  remember(`visited/${id}`, "yes");
  const alone = people(view).length < 2 || people(view).some(([, { phone }]) => phone);
  const justSetUp = !view.version && !view.series.games;
  if (!pass.creator && pass.seat === null) chooseSeat(table);
  else if (pass.creator && !alone && justSetUp && innerWidth < 1000) invite();
}
