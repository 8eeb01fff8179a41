"""Pads that no release has. `python -m tests.support.made_up_pads` is fivedice with them added.

They show that a rule set needs no code outside its own definition.
"""

import sys
from dataclasses import replace

from fivedice.rules.pad import catalogue
from fivedice.rules.pad.boxes import UPPER_BOXES, Box
from fivedice.rules.pad.joker import Joker
from fivedice.rules.pad.patterns import Alike, Anything, InARow, Sets
from fivedice.rules.pad.rule_set import RuleSet
from fivedice.rules.text.messages import Message

COMMAND = (sys.executable, "-m", __spec__.name)


def _box(name, pattern, example, fixed=None):
    box_id = name.lower().replace(" ", "_")
    return Box(box_id, Message(name), Message("As it says"), example, pattern, fixed)


SIX_DICE = RuleSet(
    "hexa",
    Message("Hexa"),
    Message("Six dice, and a second column that counts double."),
    (
        *UPPER_BOXES,
        _box("Three Couples", Sets(2, 3), (1, 1, 4, 4, 6, 6)),
        _box("Ladder", InARow(6), (1, 2, 3, 4, 5, 6), 45),
        _box("Hexa", Alike(6), (6, 6, 6, 6, 6, 6), 80),
        _box("Leftovers", Anything(), (1, 2, 2, 4, 5, 6)),
    ),
    upper_target=84,
    upper_bonus=40,
    yahtzee_box="hexa",
    dice=6,
    columns=(1, 2),
)
IN_ORDER = RuleSet(
    "quad",
    Message("Quad"),
    Message("Four dice, and the boxes in order."),
    (*UPPER_BOXES, _box("Quad", Alike(4), (3, 3, 3, 3), 30)),
    upper_bonus=0,
    yahtzee_box="quad",
    yahtzee_bonus=0,
    joker=Joker.NONE,
    dice=4,
    in_order=True,
)
# Small enough for the slow reference player.
TINY = replace(
    SIX_DICE,
    id="tiny-hexa",
    rows=(SIX_DICE.rows[5], *SIX_DICE.rows[6:9:2]),
    upper_target=18,
    columns=(1,),
)
ALL_PADS = {**catalogue.RULE_SETS, **{pad.id: pad for pad in (SIX_DICE, IN_ORDER)}}

if __name__ in ("__main__", "__mp_main__"):  # The second is a process that the server starts.
    catalogue._BY_ID.update(ALL_PADS | {TINY.id: TINY})
if __name__ == "__main__":
    from fivedice.cli import main

    main()
