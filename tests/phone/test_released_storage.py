"""What a released phone app stored opens, whole, in this one."""

import pytest

from tests.support.phone_storage import RELEASED, put_storage, released
from tests.support.releases import cut_to
from tests.support.waiting import wait_until


@pytest.mark.parametrize("file", RELEASED, ids=lambda path: path.name)
def test_its_games_are_all_there_and_play_goes_on_after_a_kill(new_phone, file):
    phone, then = new_phone, released(file)
    put_storage(phone.open("/licences.txt").page, then["storage"])
    phone.install()
    for path, answer in then["answers"].items():
        assert cut_to(answer, phone.http.get(path).json()) == answer, path
    # Release 1.1 marked its game under house rules as reviewed, with nothing found.
    house_rules = "/api/v1/stats?rules=yahtzee:full_house=30"
    wait_until(lambda: phone.http.get(house_rules).json()["players"][0]["reviewed"])
    phone.kill()
    phone.start()
    assert phone.when_ready("/api/v1/practice?player=Ann").json()["tally"]["tried"] == 1
    assert cut_to(then["games"], phone.backup()["games"]) == then["games"]
    phone.open(f"/games/{then['in_play']}").enter(0, "sixes", 18)
    phone.kill()
    phone.start()
    assert phone.game_at(then["in_play"]).cards()[0, "sixes"] == 18
    others = [game for game in then["games"] if game["id"] != then["in_play"]]
    now = [game for game in phone.backup()["games"] if game["id"] != then["in_play"]]
    assert cut_to(others, now) == others
