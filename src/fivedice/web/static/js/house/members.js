// The owner's list of the members of the house.

import { asRefusal, request } from "../shared/api.js";
import { ask, openDialog } from "../shared/dialog.js";
import { button, byId, fill, make, set } from "../shared/dom.js";
import { gettext } from "../shared/messages.js";
import { linkRow, qrCode } from "../shared/qr-links.js";

/** @import { Link, Member, Members } from "../shared/types.js" */

const nameField = /** @type {HTMLInputElement} */ (byId("member-name"));

/**
 * Each change can be repeated, so after a refusal it is enough to say why.
 * @param {() => Promise<unknown>} [act]
 */
async function showListAfter(act) {
  fill(byId("members-problem"));
  /** @param {unknown} error */
  const tell = (error) => fill(byId("members-problem"), asRefusal(error).message);
  await act?.().catch(tell); // It may have been done all the same, so the list is read anyway.
  try {
    /** @type {Members} */
    const { members } = await request("GET", "/members");
    fill(byId("members"), ...members.map(row));
  } catch (error) {
    tell(error);
  }
}

/** @param {Member} member */
async function showLink(member) {
  /** @type {Link} */
  const link = await request("GET", `/members/${member.id}`);
  openDialog({
    title: gettext("For %(name)s", member),
    text: gettext("Let them scan this, or send them the link. It works on all of their devices."),
    body: [make("div", { class: "fields" }, qrCode(link), linkRow(link.link))],
  });
}

/** @param {Member} member */
function askToRemove(member) {
  const question = {
    title: gettext("Remove %(name)s from the house?", member),
    text: gettext("Their games stay, and they go on playing their own card, as a guest."),
    yes: gettext("Remove"),
    no: gettext("Cancel"),
    danger: true,
  };
  ask(question, () => showListAfter(() => request("DELETE", `/members/${member.id}`)));
}

/** @param {Member} member */
function row(member) {
  const showCode = () => showListAfter(() => showLink(member));
  const code = button("button quiet", showCode, gettext("QR code"));
  const remove = button("button quiet", () => askToRemove(member), gettext("Remove"));
  set(code, { "aria-label": gettext("QR code for %(name)s", member) });
  set(remove, { "aria-label": gettext("Remove %(name)s", member) });
  return make("li", {}, make("span", {}, make("b", {}, member.name)), code, remove);
}

byId("add-member").addEventListener("submit", (event) => {
  event.preventDefault();
  showListAfter(async () => {
    /** @type {Member} */
    const member = await request("POST", "/members", { name: nameField.value });
    nameField.value = "";
    await showLink(member);
  });
});
showListAfter();
