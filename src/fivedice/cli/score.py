"""`fivedice score`."""

import json

from fivedice.cli.options import CardOption, DiceArgument, JsonOption, RulesOption
from fivedice.rules.pad.sums import bonus_name
from fivedice.rules.position import Position


def score(
    dice: DiceArgument,
    card: CardOption = "",
    rules: RulesOption = "yahtzee",
    as_json: JsonOption = False,
) -> None:
    """Show the boxes that the dice may fill, and what each pays."""
    position = Position.parse(card, " ".join(dice), 0, rules)
    scorecard, faces = position.card, position.dice
    choices, bonus = scorecard.choices(faces), scorecard.bonus_for(faces)
    if as_json:
        print(json.dumps({"choices": choices, "yahtzee_bonus": bonus}))
        return
    if ruling := scorecard.joker(faces):
        print(ruling.reason)
    width = max(16, *(len(box.name) for box in scorecard.rules.boxes))
    for box, points in choices.items():
        print(f"{scorecard.rules.box(box).name:<{width}}{points:>4}")
    if bonus:
        weighted = " times the weight of the column" * (len(scorecard.rules.columns) > 1)
        print(f"{bonus_name(scorecard.rules.game):<{width}}{bonus:>+4}{weighted}")
