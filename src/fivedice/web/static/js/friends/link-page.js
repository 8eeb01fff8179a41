// The page that opens a link. Nothing is added to the record book until a button says so.

import { addressOf, asRefusal, change, request } from "../shared/api.js";
import { button, byId, dataIn, face, fill, make } from "../shared/dom.js";
import { dayInWords, today } from "../shared/formats.js";
import { isSameName, me, nameChoice, setMeIfUnknown } from "../shared/me.js";
import { gettext, ngettext } from "../shared/messages.js";
import { servedByWorker } from "../shared/worker-link.js";
import { askForLink, isIphonesBrowser, offerToCopy, offerToCopyForApp } from "./pasting.js";
import { sentCards } from "./sent-cards.js";
import { whoIsWho } from "./who-is-who.js";

/** @import { Child } from "../shared/dom.js" */
/** @import { Challenge, OwnTry, Received, View } from "../shared/types.js" */

const PATIENCE_MS = 60000;

/** @type {string[] | false} false for someone who is no member of this house */
const known = dataIn("known");
const link = location.hash;
/** @type {Record<string, string>} what to call a sender who has the reader's own name */
const namesake = {};
let isBusy = false;

/** @type {(kind: "felt" | "paper", title: string, ...parts: Child[]) => void} */
function show(kind, title, ...parts) {
  const dice = kind === "felt" && make("div", { class: "hero-dice" }, ...[2, 3, 4, 5, 6].map(face));
  const heading = make("h2", { tabindex: -1 }, title);
  byId("link").className = `sent ${kind}`;
  fill(byId("link"), dice, heading, ...parts);
  fill(byId("problem"));
  heading.focus({ preventScroll: true });
}

/** @param {() => Promise<string | void>} work gives the page to go on to, if any */
async function once(work) {
  if (isBusy) return;
  isBusy = true;
  try {
    const next = await work();
    // Back must not return here, and offer the same again.
    if (next) return location.replace(addressOf(next));
  } catch (error) {
    fill(byId("problem"), asRefusal(error).message);
    byId("problem").scrollIntoView({ block: "nearest" });
  }
  isBusy = false;
}

/** @type {(more: object) => Promise<Received>} */
const send = (more) => request("POST", "/links", { link, same: namesake, ...more }, PATIENCE_MS);

/** @param {Received} received */
const openDoubts = ({ doubts }) =>
  doubts.filter(({ name }) => !Object.keys(namesake).some((each) => isSameName(each, name)));

/**
 * @param {Received} received
 * @param {string} [outcome] of the tap that has just been made
 */
function showGames({ games, doubts, added, updated, is_part, challenge }, outcome) {
  const { questions, answers } = whoIsWho(doubts);
  const changes = games.flatMap(({ change }) => (change ? [make("p", {}, change)] : []));
  const last = addressOf(`/games/${games.at(-1)?.id}`);
  /** @param {boolean} update */
  const add = (update) =>
    once(async () => {
      const same = answers();
      if (!same) return;
      const done = await send({ same, update });
      const words = done.added
        ? gettext("Added to your record book.")
        : gettext("The record book is up to date");
      showGames(await send({ dry_run: true }), words);
    });
  const label = added ? gettext("Add to my record book") : gettext("Update the record book");
  const done = outcome ?? ngettext("You have this game.", "You have these games.", games.length);
  const next =
    added || updated || changes.length
      ? [
          button("button primary large", () => add(true), label),
          games.some(({ standing }) => standing === "alike") &&
            button("button large", () => add(false), gettext("Keep both games")),
        ]
      : [
          make("p", { id: "outcome", class: "done", role: "status" }, done),
          make("a", { class: "button large", href: last }, gettext("See the result")),
        ];
  show(
    "paper",
    ngettext("A game for you", "%(count)s games for you", games.length),
    ...sentCards(games, challenge !== null),
    is_part && make("p", {}, gettext("The rest of this evening is in another link.")),
    ...changes,
    ...questions,
    make("div", { class: "next-step" }, ...next),
  );
}

/** @type {(received: Received, challenge: Challenge) => HTMLElement} */
function factsOf({ games }, { name, hints, daily }) {
  const facts = [
    daily ? gettext("Daily dice of %(day)s", { day: dayInWords(daily) }) : games[0].rules_name,
    hints > 0 &&
      ngettext("%(name)s used %(count)s hint", "%(name)s used %(count)s hints", hints, { name }),
  ];
  return make("p", { class: "aside" }, facts.filter(Boolean).join(" · "));
}

/** @type {(received: Received, challenge: Challenge, own: OwnTry) => void} */
function showReply(received, challenge, own) {
  const { questions, answers } = whoIsWho(openDoubts(received));
  const see = () =>
    once(async () => {
      const same = answers();
      if (!same) return;
      await send({ same: { ...namesake, ...same } });
      return `/games/${own.game}?against=${challenge.game}`;
    });
  // It is kept even if the page is closed now. Anyone can answer a day's dice, so those wait for the tap.
  if (!questions.length && !challenge.daily) send({}).catch(asRefusal);
  const scores = { name: challenge.name, total: challenge.total, other: own.name, own: own.total };
  const title = isSameName(own.name, me(known || []))
    ? gettext("%(name)s scored %(total)s to your %(own)s", scores)
    : gettext("%(name)s scored %(total)s to %(other)s’s %(own)s", scores);
  const asNewcomer = () => showChallenge(received, challenge, null);
  show(
    "felt",
    title,
    factsOf(received, challenge),
    ...questions,
    button("button primary large", see, gettext("See the ranking")),
    button("button quiet", asNewcomer, gettext("I am not %(name)s", own)),
  );
}

/** @type {(received: Received, challenge: Challenge, name: string | null) => void} */
function showChallenge(received, challenge, name) {
  const { questions, answers } = whoIsWho(openDoubts(received));
  const own = challenge.tries.find((each) => isSameName(each.name, name));
  /** @param {string} player */
  const play = (player) =>
    once(async () => {
      const same = answers();
      if (!same) return;
      if (isNamesake(challenge, player)) return void askAboutNamesake(received, player);
      const start = { players: [{ name: player }], challenge: link, today: today() };
      /** @type {View} */
      const view = await change(
        "POST",
        "/games",
        { ...start, same: { ...namesake, ...same } },
        PATIENCE_MS,
      );
      setMeIfUnknown(view.players[0].name);
      return `/games/${view.id}${view.finished ? "" : "?seen=true"}`;
    });
  const label = own ? gettext("Continue") : gettext("Play");
  const asOther = () => showChallenge(received, challenge, null);
  const justLook = () => showGames(received);
  show(
    "felt",
    gettext("Beat %(name)s’s %(total)s", challenge),
    make("p", {}, gettext("You get the same dice, for one try without hints.")),
    factsOf(received, challenge),
    ...questions,
    name
      ? button("button primary large", () => play(name), label)
      : nameChoice(known || [], label, play),
    make(
      "div",
      { class: "other-ways" },
      name && button("button quiet", asOther, gettext("I am not %(name)s", { name })),
      !challenge.daily &&
        !own &&
        button("button quiet", justLook, gettext("See the card instead of playing")),
    ),
  );
}

/** @type {(challenge: Challenge, name: string) => boolean} */
const isNamesake = ({ name: sender, game, tries }, name) =>
  isSameName(sender, name) && !tries.some((each) => each.game === game);

/** @type {(received: Received, name: string) => void} */
function askAboutNamesake(received, name) {
  /** @param {string} other */
  function rename(other) {
    if (isSameName(other, name)) return fill(byId("problem"), gettext("That is your own name."));
    namesake[name] = other;
    setMeIfUnknown(name);
    open(name);
  }
  show(
    "felt",
    gettext("This is from another %(name)s", { name }),
    make("p", {}, gettext("What shall your record book call them? An initial will do.")),
    nameChoice([], gettext("Continue"), rename, gettext("Their name")),
    button("button quiet", () => showGames(received), gettext("It is my own game")),
  );
}

/** @param {string | null} name */
async function open(name = me(known || [])) {
  try {
    const received = await send({ dry_run: true });
    const { challenge, games } = received;
    if (!challenge) return showGames(received);
    const own = challenge.tries.find((each) => isSameName(each.name, name));
    // On a phone, a game that was played here was most likely played by whoever holds it.
    const here = own ?? (servedByWorker && !challenge.daily ? challenge.tries.at(-1) : undefined);
    if (own?.game === challenge.game && games.length === 1)
      location.replace(addressOf(`/games/${own.game}?seen=true`));
    else if (name && isNamesake(challenge, name) && games[0].standing === "new")
      askAboutNamesake(received, name);
    else if (own?.status === "abandoned") showGames(received);
    else if (here?.status === "finished" && here.game !== challenge.game)
      showReply(received, challenge, here);
    else showChallenge(received, challenge, name);
  } catch (error) {
    const { message, willPass } = asRefusal(error);
    const next = willPass
      ? button("button primary large", () => open(name), gettext("Try again"))
      : button("button large", askForLink, gettext("Paste a link"));
    show("paper", gettext("That link did not work"), make("p", {}, message), next);
  }
}

addEventListener("hashchange", () => location.reload());
if (known) open();
else {
  const why = gettext(
    "Only members of this house can play here. Copy the link, and choose Paste a link in your own fivedice.",
  );
  show("paper", gettext("A game for you"), offerToCopy(why));
}
if (servedByWorker && isIphonesBrowser) fill(byId("elsewhere"), offerToCopyForApp());
