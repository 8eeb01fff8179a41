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
    return {keep for size in range(len(dice)) for keep in combinations(dice, size)}


@cache
def rolls_after(keep, dice=5):
    count = dice - len(keep)
    return [(tuple(sorted(keep + thrown)), ways / 6**count) for thrown, ways in throws(count)]


class SlowPlayer:
    """Plays for the most of a prize, which is a function of the final total."""

    def __init__(self, prize):
        self.prize = prize
        self.worth, self.keeps, self.best = map(cache, (self.worth, self.keeps, self.best))

    def worth(self, card):
        return self.prize(card.total) if card.full else self.keeps(card, 3)[()]

    def keeps(self, card, rolls_left):
        """What each keep is worth."""
        best, count = self.best(card, rolls_left - 1), card.rules.dice
        return {
            keep: sum(chance * best[dice] for dice, chance in rolls_after(keep, count))
            for size in range(count)
            for keep, _ in throws(size)
        }

    def best(self, card, rolls_left):
        """What each roll is worth."""
        if not rolls_left:
            return {
                dice: max(self.moves(card, dice, 0).values()) for dice, _ in throws(card.rules.dice)
            }
        keeps = self.keeps(card, rolls_left)
        return {
            dice: max(scoring, *(keeps[keep] for keep in keeps_in(dice)))
            for dice, scoring in self.best(card, 0).items()
        }

    def moves(self, card, dice, rolls_left):
        scores = {Score(box): self.worth(card.score(box, dice)) for box in card.choices(dice)}
        keeps = keeps_in(tuple(sorted(dice))) if rolls_left else ()
        return scores | {Keep(keep): self.keeps(card, rolls_left)[keep] for keep in keeps}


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
                for dice, share in rolls_after(keep):
                    rolls[at, dice] += chance * share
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
