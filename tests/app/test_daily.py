"""The daily game: its dice, its one try, its day and its streak."""

from contextlib import closing
from datetime import UTC, date, datetime, timedelta

import pytest

from fivedice import Game, Player
from fivedice.app.application import App
from fivedice.app.background.runner import Runner
from fivedice.app.play.daily import Daily
from fivedice.host.actions import Throw
from fivedice.records.exchange.settings import Settings
from fivedice.rules.play.facts import Abandoned, Added, Scored
from fivedice.steps import finish
from fivedice.store.database import Database
from tests.support.cases import refused
from tests.support.sheets import exported_by

DAY = date(2026, 1, 5)
NOON = datetime(2026, 1, 5, 12, tzinfo=UTC)


class House:
    """An installation whose clock the test sets."""

    def __init__(self, database):
        self.now, self.app = NOON, App(database, Runner())
        self.daily = Daily(database, self.app.play, self.app.tables, lambda: self.now)

    def start(self, name="Ann", day=DAY, today=None):
        return self.daily.start(name, day, today or self.now.date())

    def finish(self, saved):
        while not saved.game.finished:
            saved = self.app.play.move(saved.id, Throw(), saved.game.version)
            box = next(iter(saved.game.choices))
            saved = self.app.play.move(saved.id, Scored(box), saved.game.version)
        return self.daily.result(saved.id)


@pytest.fixture
def houses(tmp_path):
    with closing(Database(tmp_path / "a")) as one, closing(Database(tmp_path / "b")) as other:
        yield House(one), House(other)


def test_two_installations_deal_the_same_day_alike(houses):
    here, there = (house.finish(house.start()) for house in houses)
    assert here == there
    assert houses[0].start().cup.seed == "daily:2026-01-05"
    assert houses[0].finish(houses[0].start(day=DAY - timedelta(1))).total != here.total
    assert [len(line) for line in here.text.splitlines()[2:]] == [13]


def test_perfect_is_what_that_bot_scores_with_the_seed(houses):
    house, saved = houses[0], houses[0].start()
    bots_game = house.app.play.start(Game.start([Player("Bot", "perfect")]), saved.cup)
    assert (
        house.finish(saved).perfect
        == house.app.play.skip_bots(bots_game.id).game.seats[0].card.total
    )


def test_each_player_has_one_try_alone_and_without_hints(houses):
    house = houses[0]
    ann, bo = house.start(), house.start("Bo")
    assert (house.start(" ANN").id, ann.game.coach) == (ann.id, "off")
    with refused("player_count"):
        house.app.play.move(ann.id, Added("Cy"), 0)
    house.app.play.move(ann.id, Abandoned(), 0)
    assert house.start().game.abandoned
    house.start("Di")
    total = house.finish(bo).total
    assert [(o.name, o.total) for o in house.finish(house.start("Cy")).others] == [("Bo", total)]


def test_a_day_begins_in_kiribati_and_is_the_players_own(houses):
    house, tomorrow = houses[0], DAY + timedelta(1)
    house.now = NOON.replace(hour=9, minute=59)
    with refused("bad_date", "not begun"):
        house.start(day=tomorrow)
    house.now = NOON.replace(hour=10)
    in_kiribati = house.start("Teiti", tomorrow, today=tomorrow)
    in_samoa = house.start("Sina", DAY - timedelta(1), today=DAY - timedelta(1))
    late = house.start("Ann", DAY - timedelta(1), today=DAY)
    assert [house.finish(game).streak for game in (in_kiribati, in_samoa, late)] == [1, 1, 0]
    with refused("bad_date", "clock"):
        house.start("Bo", DAY - timedelta(2), today=DAY - timedelta(2))


def test_a_game_past_midnight_keeps_its_day_and_a_missed_day_breaks_the_streak(houses):
    house, other = houses

    def on(days):
        house.now = NOON + timedelta(days)
        return house.start(day=house.now.date())

    first, second = on(0), on(1)
    assert (house.finish(first).day, house.finish(second).streak) == (DAY.isoformat(), 2)
    after_a_gap = on(3)
    assert house.finish(house.start(day=DAY + timedelta(2))).streak == 0
    assert (house.finish(after_a_gap).streak, house.finish(last := on(4)).streak) == (1, 2)

    finish(other.app.exchange.import_file("", exported_by(house.app), Settings()))
    assert other.daily.result(last.id).streak == 2
    assert other.start().id == first.id


def test_after_a_merge_only_the_first_try_counts(houses):
    house = houses[0]
    house.app.play.move(house.start("Cy").id, Abandoned(), 0)
    for name in ("Di", "Cyy", "Dii"):
        house.finish(house.start(name))
    second_tries = [house.start(name).id for name in ("Cyy", "Dii")]
    house.app.exchange.rename("Cyy", "Cy", merge=True)
    house.app.exchange.rename("Dii", "Di", merge=True)
    cy, di = map(house.daily.result, second_tries)
    assert (cy.streak, di.streak, di.others) == (0, 1, [])


def test_a_days_dice_are_covered_however_long_ago_the_others_played(houses):
    house = houses[0]
    house.finish(saved := house.start())
    assert house.app.challenges.cover(house.app.play.load(saved.id)) is None
    for name in ["Bo"] + ["Ann"] * 101:
        house.app.play.start(Game.start([name]))
    assert house.app.challenges.cover(house.app.play.load(saved.id))["safe_for"] == ["Ann"]


def test_a_tally_outlasts_the_players_last_game(houses):
    house, saved = houses[0], houses[0].start()
    house.app.practice.answer("a", "Ann", None, True)
    house.app.play.delete(saved.id)
    assert house.app.practice.answer("b", "Ann", None, False).tried == 2
    house.start()
    assert house.app.practice.answer("c", "ann", None, False).tried == 3
