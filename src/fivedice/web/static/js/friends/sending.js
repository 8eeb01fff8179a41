// Passing a game on in a link: through the device's share sheet, by copying, or as a QR code.

import { asRefusal, request, whenSolverReady } from "../shared/api.js";
import { copyButton } from "../shared/copying.js";
import { openDialog } from "../shared/dialog.js";
import { button, fill, make, set } from "../shared/dom.js";
import { share } from "../shared/hand-over.js";
import { gettext } from "../shared/messages.js";
import { qrCode } from "../shared/qr-links.js";

/** @import { GameLink, Link } from "../shared/types.js" */

// Signal cuts a longer message.
const LONGEST_MESSAGE = 1000;
const PATIENCE_MS = 30000;

/** @type {(id: string, series?: boolean) => Promise<GameLink>} */
const fetchLink = (id, series = false) =>
  request("GET", `/games/${id}/link?series=${series}`, undefined, PATIENCE_MS);

/** @type {(words: string, link: string) => string} */
function messageOf(words, link) {
  const fitting = [words, words.split("\n")[0]].find(
    (text) => text.length + link.length < LONGEST_MESSAGE,
  );
  return fitting ? `${fitting}\n${link}` : link;
}

/** @type {(link: Link, words: string) => HTMLElement[]} */
function waysToSend(link, words) {
  const field = make("textarea", { class: "message", readonly: "", rows: 2 });
  set(field, { "aria-label": gettext("The message") });
  field.value = messageOf(words, link.link);
  const canShare = "share" in navigator;
  const copy = copyButton(`button large ${canShare ? "" : "primary"}`, gettext("Copy"), field);
  const send = () => share({ text: field.value }, () => copy.click());
  const buttons = [canShare && button("button primary large", send, gettext("Send")), copy];
  return [
    make("div", { class: "game-qr" }, qrCode(link)),
    field,
    make("div", { class: "actions" }, ...buttons),
  ];
}

/**
 * @param {string[]} labels
 * @param {(at: number) => unknown} onChoice is first given 0
 */
function tabs(labels, onChoice) {
  /** @param {number} chosen */
  function choose(chosen) {
    buttons.forEach((each, at) => {
      set(each, { "aria-pressed": at === chosen });
    });
    onChoice(chosen);
  }
  const buttons = labels.map((label, at) => button("", () => choose(at), label));
  choose(0);
  return labels.length > 1 && make("div", { class: "link-tabs" }, ...buttons);
}

/** @type {(made: GameLink, words: string) => HTMLElement} */
function partsOf(made, words) {
  const parts = [made, ...made.more];
  const labels = parts.map((_, at) => gettext("Part %(number)s", { number: at + 1 }));
  const ways = make("div", { class: "fields" });
  /** @param {number} at */
  const show = (at) =>
    fill(ways, ...waysToSend(parts[at], parts.length > 1 ? `${labels[at]}: ${words}` : words));
  const long = gettext("This evening takes several links. Send each of them.");
  return make(
    "div",
    { class: "fields" },
    parts.length > 1 && make("p", {}, long),
    tabs(labels, show),
    ways,
    made.advice && make("p", { class: "aside" }, made.advice),
  );
}

/**
 * For a dialog. It fills itself once the link is made.
 * @param {string} id
 * @param {string} words to go before the link
 * @param {boolean} [hasEvening]
 */
export function linkToSend(id, words, hasEvening = false) {
  const frame = make("div", { class: "link-frame" });
  let asked = 0;
  /** @param {boolean} series */
  async function show(series) {
    asked += 1;
    const mine = asked;
    /** @param {(HTMLElement | false)[]} parts */
    const draw = (...parts) => mine === asked && fill(frame, ...parts);
    try {
      const say = (/** @type {string} */ text) => draw(make("p", { role: "status" }, text));
      draw(partsOf(await whenSolverReady(() => fetchLink(id, series), say), words));
    } catch (error) {
      const { message, willPass } = asRefusal(error);
      const again = willPass && button("button", () => show(series), gettext("Try again"));
      draw(make("p", { class: "problem", role: "alert" }, message), again);
    }
  }
  const scopes = hasEvening ? [gettext("The whole evening"), gettext("This game")] : [""];
  const choice = tabs(scopes, (at) => show(hasEvening && at === 0));
  return make("div", { class: "fields" }, choice, frame);
}

/**
 * Gives what a tap does. The link is made beforehand, since Safari shares only straight from a tap.
 * @param {string} id
 * @returns {(title: string, words: string) => unknown}
 */
export function readyToSend(id) {
  /** @type {GameLink | undefined} */
  let made;
  if ("share" in navigator) {
    fetchLink(id).then((link) => {
      made = link;
    }, asRefusal);
  }
  return (title, words) => {
    const inDialog = () => openDialog({ title, body: [linkToSend(id, words)] });
    return made && !made.advice
      ? share({ text: messageOf(words, made.link) }, inDialog)
      : inDialog();
  };
}

/** @param {number} total */
export const challengeWords = (total) => gettext("Beat my %(total)s on the same dice", { total });
