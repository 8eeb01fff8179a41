"""Best play straight from its definition and the rules, slowly, to hold the solver against."""

from collections import Counter
from functools import cache
from itertools import combinations, product

from fivedice.rules import Keep, Score


@cache
def throws(count):
    return Counter(tuple(sorted(dice)) for dice in product(range(1, 7), repeat=count)).items()


@cache
def keeps_in(dice):
    return {keep for size in range(5) for keep in combinations(dice, size)}


class SlowPlayer:
    """Plays for the most of a prize, which is a function of the final total."""

    def __init__(self, prize):
        self.prize = prize
        self.worth, self.roll, self.best = map(cache, (self.worth, self.roll, self.best))

    def worth(self, card):
        return self.prize(card.total) if card.full else self.roll(card, (), 3)

    def roll(self, card, keep, rolls_left):
        count = 5 - len(keep)
        return sum(
            ways / 6**count * self.best(card, tuple(sorted(keep + thrown)), rolls_left - 1)
            for thrown, ways in throws(count)
        )

    def best(self, card, dice, rolls_left):
        if not rolls_left:
            return max(self.worth(card.score(box, dice)) for box in card.choices(dice))
        rolled = (self.roll(card, keep, rolls_left) for keep in keeps_in(dice))
        return max(self.best(card, dice, 0), *rolled)

    def moves(self, card, dice, rolls_left):
        scores = {Score(box): self.worth(card.score(box, dice)) for box in card.choices(dice)}
        keeps = keeps_in(tuple(sorted(dice))) if rolls_left else ()
        return scores | {Keep(keep): self.roll(card, keep, rolls_left) for keep in keeps}


def slow_expected(card):
    return SlowPlayer(float).worth(card)


def slow_distribution(solver, card):
    """The chance of each final total, when every move is the solver's first."""
    cards = Counter({card: 1.0})
    for _ in card.open_boxes:
        keeps, cards = Counter({(c, ()): chance for c, chance in cards.items()}), Counter()
        for rolls_left in (2, 1, 0):
            rolls = Counter()
            for (at, keep), chance in keeps.items():
                for thrown, ways in throws(5 - len(keep)):
                    rolls[at, tuple(sorted(keep + thrown))] += chance * ways / 6 ** len(thrown)
            keeps = Counter()
            for (at, dice), chance in rolls.items():
                move = solver.advise(at, dice, rolls_left)[0].move
                if isinstance(move, Keep):
                    keeps[at, move.faces] += chance
                else:
                    cards[at.score(move.box, dice)] += chance
    totals = Counter()
    for final, chance in cards.items():
        totals[final.total] += chance
    return totals
