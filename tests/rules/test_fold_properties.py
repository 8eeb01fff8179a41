"""Random play, legal and not, under every rule set."""

from collections import defaultdict
from functools import reduce
from itertools import pairwise, product
from random import Random

import pytest

from fivedice import Card, Cup, FivediceError, Game
from fivedice.rules import RULE_SETS
from fivedice.rules.play.facts import Corrected, Entered, Left, Rolled, Scored, Shown, Undone
from fivedice.store.encoding import decode_fact, encode_fact
from tests.support.cases import UPPER

# Points that only five alike can make.
TELLTALE = defaultdict(
    tuple,
    {box: (5 * face,) for face, box in enumerate(UPPER, 1)},
    three_of_a_kind=(5, 30),
    four_of_a_kind=(5, 15, 20, 30),
    chance=(5, 30),
)


def random_fact(random, game):
    seat, other = (random.randrange(len(game.seats)) for _ in range(2))
    box, to_box = random.choices(game.rules.boxes, k=2)
    if random.random() < 0.5 and game.rules.in_order:
        box = (*game.seats[seat].card.boxes_in_turn, box)[0]
    # Five alike far more often than in life, since that is where the rules are hard.
    faces = random.choices(range(1, 7), k=game.rules.dice)
    dice = tuple(faces[:1] * len(faces) if random.random() < 0.3 else faces)
    claim = random.choice([{"dice": dice}, {"points": random.choice(box.values)}])
    weighted = [
        (game.throw(Cup(1), random.sample(range(len(faces)), random.randrange(3))), 8),
        (Rolled(dice), 8),
        (Scored(box.id), 20),
        (Shown(seat, dice, random.randrange(3)), 3),
        (Entered(seat, box.id, **claim), 40),
        (Undone(seat), 1),
        (Corrected(seat, box.id, **claim), 2),
        (Corrected(seat, box.id, to_box=to_box.id), 3),
        (Corrected(seat, box.id, to_seat=other), 3),
        (Left(seat), 0.1),
    ]
    return random.choices(*zip(*weighted, strict=True))[0]


@pytest.fixture(scope="module", params=[*product(RULE_SETS, ["real", "virtual"])], ids="-".join)
def histories(request):
    """For several seeds: each game along the way, and the facts between them."""
    rules, dice = request.param
    tables = [["Ann"], ["Ann", "Bo"], ["Ann", "Bo", "Cy"]] * 2
    return [
        random_history(Random(f"{rules} {dice} {seed}"), Game.start(names, dice, rules))
        for seed, names in enumerate(tables)
    ]


def random_history(random, start):
    games, facts = [start], []
    for _ in range(500):
        fact = random_fact(random, games[-1])
        try:
            games.append(games[-1].apply(fact))
        except FivediceError:
            continue
        facts.append(fact)
    return games, facts


def steps(histories):
    for games, facts in histories:
        for (before, after), fact in zip(pairwise(games), facts, strict=True):
            yield before, after, fact


BONUSES = {
    "yatzy": (50, 63),
    "yatzy-forced": (50, 42),
    "maxi-yatzy": (100, 84),
    "yacht-classic": (0, 63),
}


def total_by_hand(rules, entries):
    bonus, target = BONUSES.get(rules.id, (35, 63))
    each = {"yahtzee-plain": 0, "kniffel": 50}.get(rules.id, 100)
    is_triple, total, uppers, fifties = rules.id == "triple-yahtzee", 0, [0] * 4, 0
    for entry in entries:
        row, _, column = entry.box.partition("@")
        weight = int(column or 1)
        total += weight * entry.points
        uppers[weight] += entry.points * (row in UPPER)
        if fifties == (3 if is_triple else 1) and (entry.points or not is_triple):
            is_alike = len(set(entry.dice)) == 1 if entry.dice else entry.points in TELLTALE[row]
            total += each * weight * is_alike
        fifties += (row, entry.points) == ("yahtzee", 50)
    total += sum(weight * bonus for weight, upper in enumerate(uppers) if upper >= target)
    return total


def test_the_stored_log_replays_to_the_same_game(histories):
    for games, facts in histories:
        stored = [decode_fact(encode_fact(fact, games[0].rules)) for fact in facts]
        assert reduce(Game.apply, stored, games[0]) == games[-1]
        assert games[-1].version == len(facts)


def test_every_card_along_the_way_adds_up(histories):
    for game in (game for games, _ in histories for game in games):
        for seat in game.seats:
            assert seat.card.total == total_by_hand(game.rules, seat.entries)
            assert seat.card.boxes == {entry.box: entry.points for entry in seat.entries}
            assert Card.parse(str(seat.card), game.rules) == seat.card


def test_only_those_furthest_behind_score_and_undo_restores_their_card(histories):
    for before, after, fact in steps(histories):
        if isinstance(fact, Entered | Scored):
            seat = before.turn if fact.seat is None else fact.seat
            rounds = [len(other.entries) for other in before.seats if not other.left]
            assert len(before.seats[seat].entries) == min(rounds)
            if not (after.virtual and after.finished):
                restored = after.undo(seat).seats
                assert [s.card for s in restored] == [s.card for s in before.seats]


def test_a_correction_loses_no_entry_and_marks_each_one_that_it_changes(histories):
    def written(game):
        return {
            entry.version: (seat.name, entry.box, entry.points, len(entry.was))
            for seat in game.seats
            for entry in seat.entries
        }

    for before, after, fact in steps(histories):
        if isinstance(fact, Corrected):
            old, new = written(before), written(after)
            assert old.keys() == new.keys()
            changed = [version for version in old if old[version] != new[version]]
            assert len(changed) in (1, 2)
            name = before.seats[fact.seat].name
            repriced = [old[v][:2] for v in changed if old[v][2] != new[v][2]]
            assert repriced in ([], [(name, fact.box)])
            assert all(new[version][-1] == old[version][-1] + 1 for version in changed)
