"""`fivedice score`."""

import json

from fivedice.cli.options import CardOption, DiceArgument, JsonOption, RulesOption
from fivedice.rules.position import Position


def score(
    dice: DiceArgument,
    card: CardOption = "",
    rules: RulesOption = "yahtzee",
    as_json: JsonOption = False,
) -> None:
    """Show the boxes that five dice may fill, and what each pays."""
    position = Position.parse(card, " ".join(dice), 0, rules)
    scorecard, faces = position.card, position.dice
    choices, bonus = scorecard.choices(faces), scorecard.bonus_for(faces)
    if as_json:
        print(json.dumps({"choices": choices, "yahtzee_bonus": bonus}))
        return
    if ruling := scorecard.joker(faces):
        print(ruling.reason)
    for box, points in choices.items():
        print(f"{scorecard.rules.box(box).name:<16}{points:>4}")
    if bonus:
        print(f"{'Yahtzee bonus':<16}{bonus:>+4}")
