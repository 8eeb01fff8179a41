"""Which language a request gets, what stays English, and the checks on the catalogues."""

import shutil
from contextlib import ExitStack, closing
from contextvars import copy_context
from datetime import date
from pathlib import Path

import polib
import pytest
from babel.dates import format_skeleton
from babel.numbers import format_decimal

from fivedice import Game
from fivedice.app.application import App
from fivedice.app.background.runner import Runner
from fivedice.app.languages import catalogue_of, language_for, languages
from fivedice.app.wording import read_in
from fivedice.rules import RULE_SETS
from fivedice.rules.text.messages import Message, date_message, figure_in
from fivedice.store.database import Database
from fivedice.web.events import _Channel
from scripts import messages
from tests.support.server import in_a_loop, refusal, views

GERMAN = {"Accept-Language": "de"}
SHEETS = Path(__file__).parents[1] / "data" / "sheets" / "misread"


@pytest.mark.parametrize(
    ("wishes", "language"),
    [
        ("", "en"),
        ("*", "en"),
        ("de-CH", "de"),
        ("it, FR;q=0.5, sv;q=0.8", "sv"),
        ("en-GB,de", "en"),
        ("de;q=0", "en"),
        ("de;q=x, ../fr, sv", "sv"),
    ],
)
def test_the_best_wish_is_granted(wishes, language):
    assert language_for(wishes) == language


@pytest.mark.parametrize("language", languages()[1:])
def test_a_catalogues_settings_are_the_locales(language):
    catalogue, locale = catalogue_of(language), language.replace("-", "_")
    assert figure_in(catalogue, "12,345.5") == format_decimal(12345.5, locale=locale)
    day = date_message("2026-11-25").worded(catalogue)
    assert day == format_skeleton("yMMMd", date(2026, 11, 25), locale=locale)
    assert catalogue.gettext("yahtzee") in RULE_SETS


def test_only_numbers_get_the_languages_signs():
    message = Message("%(name)s: %(cost)+.1f, %(count)s %%", name="J.R.", cost=2.25, count=1000)
    assert message.worded(catalogue_of("de")) == "J.R.: +2,2, 1000 %"


def test_words_are_translated_and_ids_codes_and_exports_are_not(server):
    game = server.game("Ann")
    move = {"id": "1", "version": 0, "type": "enter", "seat": 0, "box": "3k", "points": 31}
    answer = server.http.post(f"{game.path}/moves", json=move, headers=GERMAN)
    assert refusal(answer) == (422, "impossible_points")
    assert "Dreierpasch" in answer.text
    game.play_out()
    box = server.http.get(game.path, headers=GERMAN).json()["scorecard"]["boxes"][10]
    assert (box["id"], box["name"]) == ("large_straight", "Große Straße")
    export = f"/api/v1/export?format=csv&game={game.id}"
    assert server.http.get(export, headers=GERMAN).content == server.http.get(export).content


def test_an_imports_questions_and_notes_are_translated(own_server):
    def words(headers):
        for name in ("other-games-in-the-log", "summary-rows", "written-total-differs"):
            address, sheet = "/api/v1/imports?dry_run=true", (SHEETS / f"{name}.csv").read_bytes()
            report = own_server.http.post(address, content=sheet, headers=headers).json()
            yield from (*report["notes"], *(problem["message"] for problem in report["problems"]))

    english, german = set(words({})), set(words(GERMAN))
    assert english
    assert not english & german


def test_each_stream_has_its_own_language(server):
    game = server.game("Ann")
    with ExitStack() as held:
        streams = [
            views(held.enter_context(server.http.stream("GET", f"{game.path}/events", headers=h)))
            for h in (GERMAN, {}, {"Accept-Language": "sv"})
        ]
        assert [next(stream)["version"] for stream in streams] == [0, 0, 0]
        game.enter(0, "three_of_a_kind", 20)
        for stream, box in zip(streams, ("Dreierpasch", "Three of a Kind", "Triss"), strict=True):
            assert box in next(stream)["players"][0]["entries"][0]["words"]


def test_a_move_is_worded_once_for_each_language(tmp_path):
    def frame(language):
        read_in(language)
        return channel.frame(play)

    async def new_channel():
        return _Channel()

    with closing(Database(tmp_path / "games")) as database:
        play, channel = App(database, Runner()).play, in_a_loop(new_channel())
        channel.show(play.start(Game.start(["Ann"])))
        frames = [copy_context().run(frame, language) for language in ("de", "fr", "en") * 4]
    assert len(set(map(id, frames))) == 3


@pytest.fixture(scope="module")
def sentences():
    return messages.extract()


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        ({"msgstr": ""}, "is not translated"),
        ({"msgstr": "Runde %(runde)s von %(rounds)s"}, "in %(round)s, %(runde)s"),
        ({"msgstr": "<b>%(round)s von %(rounds)s"}, "in <b>"),
        ({"flags": ["fuzzy", "python-format"]}, "is marked fuzzy"),
        ({"msgid": "Round %(round)s out of %(rounds)s"}, "out of date"),
    ],
)
def test_the_check_finds_each_fault_in_a_catalogue(tmp_path, sentences, change, fault):
    file = Path(shutil.copy(messages.FOLDER / "de.po", tmp_path))
    catalogue = polib.pofile(str(file))
    vars(catalogue.find("Round %(round)s of %(rounds)s")).update(change)
    catalogue.save()
    if "msgid" not in change:
        file.write_bytes(messages.text_of(file, sentences))
    (found,) = messages.faults(tmp_path, sentences)
    assert fault in found
