"""Real-dice games that are played out quickly, to totals that a test chooses."""


def fill_cards(game, chances, leave_open=()):
    """Scratches every box but Chance, which gets each seat's points. It gives the last view."""
    view = game.view
    boxes = [box["id"] for box in view["scorecard"]["boxes"] if box["id"] not in leave_open]
    for box in boxes:
        for seat, chance in enumerate(chances):
            player = view["players"][seat]
            if box not in player["boxes"] and not player["left"]:
                entry = {"seat": seat, "box": box, "points": chance if box == "chance" else 0}
                view = game.move("enter", version=view["version"], **entry)
    return view


def rematch(game, *names, **body):
    if names:
        body["players"] = [{"name": name} for name in names]
    answer = game.http.post(f"{game.path}/rematch", json=body)
    assert answer.status_code == 201, answer.text
    return game.server.game_at(answer.json()["id"])


def names_in(game):
    return [player["name"] for player in game.view["players"]]
