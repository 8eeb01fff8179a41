"""Whole games, played by bots in people's seats."""

from fivedice import Cup, Game
from fivedice.bots import Bot, Position
from fivedice.rules import Keep


def played(solver, levels, seed):
    """`levels` maps each name to the bot level that it plays like."""
    game, cup = Game.start(levels, rules=solver.rules), Cup(seed)
    while not game.finished:
        seat = game.seats[game.turn]
        if not game.dice:
            game = game.roll(cup)
            continue
        move = Bot(levels[seat.name], solver).choose(
            Position(seat.card, game.dice, game.rolls_left)
        )
        game = game.roll(cup, move.faces) if isinstance(move, Keep) else game.score(move.box)
    return game


def played_on(server, solver, levels, seed):
    """The same game, through a server."""
    game = played(solver, levels, seed)
    remote = server.game(*levels, dice="virtual", seed=seed, rules=solver.rules.id)
    version = 0
    for entries in zip(*(seat.entries for seat in game.seats), strict=True):
        for entry in entries:
            for roll in entry.rolls:
                version = remote.move("roll", hold=roll.held, version=version)["version"]
            version = remote.move("score", box=entry.box, version=version)["version"]
    return remote
