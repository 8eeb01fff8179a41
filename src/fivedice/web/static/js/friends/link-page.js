// The page that opens a link. Nothing is added to the record book until a button says so.

import { addressOf, asRefusal, change, request } from "../shared/api.js";
import { button, byId, dataIn, face, fill, make } from "../shared/dom.js";
import { dayInWords, today } from "../shared/formats.js";
import { isSameName, me, nameChoice, setMe } from "../shared/me.js";
import { gettext, ngettext } from "../shared/messages.js";
import { servedByWorker } from "../shared/worker-link.js";
import { askForLink, isIphonesBrowser, offerToCopy, offerToCopyForApp } from "./pasting.js";
import { sentCards } from "./sent-cards.js";
import { whoIsWho } from "./who-is-who.js";

/** @import { Child } from "../shared/dom.js" */
/** @import { Challenge, Received, View } from "../shared/types.js" */

const PATIENCE_MS = 60000;

/** @type {string[] | false} false for someone who is no member of this house */
const known = dataIn("known");
const link = location.hash;
/** @type {{sender?: string}} */
const renaming = {};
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

/** @param {() => Promise<string | undefined>} work gives the page to go on to, if any */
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
const send = (more) => request("POST", "/links", { link, ...renaming, ...more }, PATIENCE_MS);

/** @param {Received} received */
function showGames({ games, doubts, added, updated, is_part }) {
  const { questions, answers } = whoIsWho(doubts);
  const changes = games.flatMap(({ change }) => (change ? [make("p", {}, change)] : []));
  const last = `/games/${games.at(-1)?.id}?seen=true`;
  const add = () =>
    once(async () => {
      const same = answers();
      if (same) showGames(await send({ same, update: true }).then(() => send({ dry_run: true })));
      if (same) fill(byId("outcome"), gettext("Added to your record book."));
      return undefined;
    });
  const label = added ? gettext("Add to my record book") : gettext("Update the record book");
  const isKnown = !(added || updated || changes.length);
  const done = ngettext("You have this game.", "You have these games.", games.length);
  show(
    "paper",
    ngettext("A game for you", "An evening of %(count)s games", games.length),
    ...sentCards(games),
    is_part && make("p", {}, gettext("The rest of this evening is in another link.")),
    ...changes,
    ...questions,
    make(
      "div",
      { class: "next-step" },
      isKnown && make("p", { id: "outcome", class: "done", role: "status" }, done),
      isKnown
        ? make("a", { class: "button large", href: addressOf(last) }, gettext("See the result"))
        : button("button primary large", add, label),
    ),
  );
}

/** @type {(received: Received, challenge: Challenge, name: string | null) => void} */
function showChallenge(received, { name: sender, total, hints, daily, tries }, name) {
  const { questions, answers } = whoIsWho(received.doubts);
  const own = tries.find((each) => isSameName(each.name, name));
  /** @param {string} player */
  const play = (player) =>
    once(async () => {
      const same = answers();
      if (!same) return undefined;
      if (needsAnotherName(received, player)) return void askAboutNamesake(received, player);
      const start = { players: [{ name: player }], challenge: link, today: today() };
      /** @type {View} */
      const view = await change("POST", "/games", { ...start, same, ...renaming }, PATIENCE_MS);
      setMe(view.players[0].name);
      return `/games/${view.id}?seen=true`;
    });
  const facts = [
    daily && gettext("Daily dice of %(day)s", { day: dayInWords(daily) }),
    !daily && received.games[0].rules_name,
    hints > 0 &&
      ngettext("%(name)s used %(count)s hint", "%(name)s used %(count)s hints", hints, {
        name: sender,
      }),
  ];
  const about = make("p", { class: "aside" }, facts.filter(Boolean).join(" · "));
  if (own && own.status !== "playing") {
    const scores = { name: sender, total, own: own.total };
    const title = gettext("%(name)s scored %(total)s to your %(own)s", scores);
    const see = button("button primary large", () => play(own.name), gettext("See the ranking"));
    return show("felt", title, about, ...questions, see);
  }
  const label = own ? gettext("Continue") : gettext("Play");
  const asOther = () =>
    showChallenge(received, /** @type {Challenge} */ (received.challenge), null);
  show(
    "felt",
    gettext("Beat %(name)s’s %(total)s", { name: sender, total }),
    make("p", {}, gettext("You get the same dice, for one try without hints.")),
    about,
    ...questions,
    name
      ? button("button primary large", () => play(name), label)
      : nameChoice(known || [], label, play),
    make(
      "div",
      { class: "other-ways" },
      name && button("button quiet", asOther, gettext("I am not %(name)s", { name })),
      !daily &&
        !own &&
        button("button quiet", () => showGames(received), gettext("Just see the card")),
    ),
  );
}

/** @type {(received: Received, name: string) => boolean} */
const needsAnotherName = ({ challenge, games }, name) =>
  games[0].standing === "new" && isSameName(challenge?.name ?? "", name);

/** @type {(received: Received, name: string) => void} */
function askAboutNamesake(received, name) {
  const rename = (/** @type {string} */ sender) => {
    renaming.sender = sender;
    setMe(name);
    open();
  };
  const form = nameChoice([], gettext("Continue"), rename);
  const label = gettext("Their name");
  form.querySelector("input")?.setAttribute("placeholder", label);
  form.querySelector("input")?.setAttribute("aria-label", label);
  show(
    "felt",
    gettext("This is from another %(name)s", { name }),
    make("p", {}, gettext("What shall your record book call them? An initial will do.")),
    form,
    button("button quiet", () => showGames(received), gettext("It is my own game")),
  );
}

async function open() {
  try {
    const received = await send({ dry_run: true });
    const { challenge, games } = received;
    if (!challenge) return showGames(received);
    const name = me(known || []);
    const sent = challenge.tries.find(({ game }) => game === games[0].id);
    if (sent && games.length === 1 && isSameName(sent.name, name)) {
      return location.replace(addressOf(`/games/${sent.game}?seen=true`));
    }
    if (name && needsAnotherName(received, name)) askAboutNamesake(received, name);
    else showChallenge(received, challenge, name);
  } catch (error) {
    const { message, willPass } = asRefusal(error);
    const next = willPass
      ? button("button primary large", open, gettext("Try again"))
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
