// The guide: puts its live examples to work.

import { asRefusal, keepAsking } from "../../shared/api.js";
import { dataIn } from "../../shared/dom.js";
import { gettext } from "../../shared/messages.js";
import { complain } from "../../shared/notices.js";
import { showInTurn } from "../puzzle.js";
import { mountJokerHelper } from "./joker.js";
import { mountLiveDice } from "./live-dice.js";

const scorecard = dataIn("scorecard");

mountLiveDice(scorecard.dice_count);
if (document.getElementById("joker")) mountJokerHelper(scorecard);
for (const frame of document.querySelectorAll("div")) {
  if (frame.dataset.steps)
    showInTurn(frame, scorecard, JSON.parse(frame.dataset.steps), gettext("Next roll"));
}

const waiting = document.getElementById("waiting");
if (waiting) {
  keepAsking(`/aims?rules=${waiting.dataset.rules}`, () => true).then(
    () => location.reload(),
    (error) => complain(asRefusal(error).message),
  );
}
