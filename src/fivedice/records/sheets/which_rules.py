"""Which rule set a table's games were played by."""

from dataclasses import replace

from fivedice.records.exchange.settings import Settings
from fivedice.records.sheets import words
from fivedice.records.sheets.checking import CardCheck, boxes_of, in_full
from fivedice.records.sheets.games import Game
from fivedice.records.sheets.reading import Reading
from fivedice.rules import RULE_SETS, RuleSet, rule_set
from fivedice.rules.pad.catalogue import YAHTZEE
from fivedice.rules.text.messages import Message

# Yahtzee's Jokers leave no trace on a card. Of those with the same boxes, the usual one is first.
_GAMES = [rules for rules in RULE_SETS.values() if rules.edition_of != YAHTZEE.id]
_GAMES_TRIED = 20


def rules_of(reading: Reading, games: list[Game], settings: Settings) -> RuleSet:
    """The game with the nearest boxes, and of those the one under which fewest cells are wrong."""
    cards = [(c.name, [*c.cells(reading)]) for game in games[:_GAMES_TRIED] for c in game]
    fields = {field for _, cells in cards for field in in_full((*(f for f, _ in cells),))}
    named = reading.sheet.named_rules
    if settings.rules or not fields & words.BOXES or reading.is_export:
        return rule_set(named or YAHTZEE)
    possible = [r for r in _GAMES if r.upper_bonus or not fields & {"bonus", "upper_bonus"}]
    distance = {rules: len(boxes_of(rules).keys() ^ (fields & words.BOXES)) for rules in possible}
    alike = [rules for rules in possible if distance[rules] == min(distance.values())]
    labels = {row.at(reading.column_for("box")) for row in reading.body[:40]}
    labels |= {text for row in reading.above for text in row.texts}
    hinted = {named, *map(words.game_named_in, labels)} - {YAHTZEE.id, "yatzy"}
    alike.sort(key=lambda rules: rules.id not in hinted)
    strictly = replace(settings, totals=None)  # A kept total says nothing about the rules.
    checks = {rules: [CardCheck(*card, rules, strictly) for card in cards] for rules in alike}
    faults = {rules: sum(len(check.problems) for check in each) for rules, each in checks.items()}
    best = min(faults, key=faults.__getitem__)
    if {"yacht", "yacht-classic"} <= {rules.id for rules in alike}:
        # The two Yachts differ in their bonus, which no card may gain unasked.
        fitting = [rules for rules in alike if not faults[rules]]
        results = (c.result for c in checks[best] if fitting and not fields & {*words.TOTALS})
        if fitting[1:] or any(r.points and r.total > sum(filter(None, r.points)) for r in results):
            message = Message("This sheet has no row for a bonus. Which rules did you play by?")
            reading.ask(cards[0][0], message, "rules", "", *(rules.id for rules in alike))
    elif best != alike[0] and not faults[best] and not settings.totals:
        message = Message(
            "These bonuses fit %(game)s. Which rules did you play by?", game=best.name
        )
        reading.ask(cards[0][0], message, "rules", "", best.id, alike[0].id)
    else:
        best, scoring = alike[0], reading.columns_for("scores")
        headings = [reading.heading(column).text[-1:] for column in scoring]
        if faults[best] and best == YAHTZEE and headings == [*"123"] * (len(scoring) // 3 or 1):
            message = Message("Are these three games, or the three columns of Triple Yahtzee?")
            reading.ask(cards[0][0], message, "rules", "", YAHTZEE.id, "triple-yahtzee")
    return best


def rules_named(text: str, settings: Settings) -> RuleSet | None:
    """An id says more than the rules that were given, and a game's name says less."""
    if text.partition(":")[0] in RULE_SETS:
        return rule_set(text)
    return None if settings.rules else RULE_SETS.get(words.game_named_in(text) or text.lower())
