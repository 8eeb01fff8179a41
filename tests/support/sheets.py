"""Made-up score sheets of any size."""

import random
from datetime import date, timedelta

from fivedice import Card

NAMES = ["Ann", "Bo", "Cy", "Zoë", "Grandma Jo", "Ed"]


def random_card(chance):
    card = Card()
    for box in card.rules.boxes:
        rolls = [chance.choices(range(1, 7), k=5) for _ in range(8)]
        card = card.enter(box.id, max(box.points(tuple(roll)) for roll in rolls))
    return card


def big_sheet(games, seed=1):
    """A row per card, for 2 to 4 players. Ann is in every game."""
    chance = random.Random(seed)
    cards = [random_card(chance) for _ in range(300)]
    tails = [",".join(map(str, [*c.boxes.values(), c.yahtzee_bonus, c.total])) for c in cards]
    lines = [",".join(["Game", "Date", "Player", *cards[0].boxes, "Yahtzee bonus", "Total"])]
    for game in range(games):
        day = date(2000, 1, 1) + timedelta(game * 9000 // games)
        for name in ["Ann", *chance.sample(NAMES[1:], chance.randint(1, 3))]:
            lines.append(f"{game + 1},{day},{name},{chance.choice(tails)}")
    return "\n".join(lines).encode()
