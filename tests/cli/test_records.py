import json
import shutil

from tests.support.server import FORKED, Server
from tests.support.sheets import SAMPLES


def test_import_list_and_take_back(fivedice):
    file = SAMPLES / "row-per-card.csv"
    assert "Would import 2 games" in fivedice("import", file, "--dry-run").stdout
    done = fivedice("import", file).stdout
    assert "Imported 2 games, from 2025-03-14 to 2025-03-15" in done
    listed = json.loads(fivedice("games", "--json").stdout)["games"]
    assert [(g["date"], [(p["name"], p["total"]) for p in g["players"]]) for g in listed] == [
        ("2025-03-15", [("Ann", 246), ("Zoë", 395)]),
        ("2025-03-14", [("Ann", 261), ("Zoë", 250)]),
    ]
    assert "Zoë: ones=1,twos=10," in fivedice("games", "--cards", "--from=2025-03-15").stdout
    assert "Changed 2 games" in fivedice("rename", "zoë", "Zoe").stdout
    assert "Biggest win                   149  Zoe" in fivedice("stats").stdout
    assert "Against Zoe: 1 won, 1 lost, 0 tied." in fivedice("stats", "ann").stdout
    assert fivedice(*done.split("fivedice ")[-1].split()).stdout == "Removed 2 games.\n"


def test_solo_games_get_columns_of_their_own_after_the_others(fivedice):
    fivedice("add", "Ann=200", "Bo=180")
    assert fivedice("stats").stdout.splitlines()[0].endswith("Lost")
    fivedice("add", "Ann=300")
    heads, ann, bo = (line.split() for line in fivedice("stats").stdout.splitlines()[:3])
    assert (heads[-2:], ann[-2:], bo[-2:]) == (
        ["Table", "Solo"],
        ["200.0", "300.0"],
        ["180.0", "-"],
    )


def test_a_problem_names_its_cell_and_its_remedy(tmp_path, fivedice, refusal):
    file = tmp_path / "sheet.csv"
    file.write_bytes((SAMPLES / "row-per-card.csv").read_bytes().replace(b"16,15,18", b"16,12,18"))
    line = refusal("import", file)
    assert "Row 2, column H (Ann): Fives cannot hold 12" in line
    assert "--set H2=VALUE" in line
    assert "Imported 2 games" in fivedice("import", file, "--set", "H2=15").stdout
    assert "--force" in refusal("export", file)
    assert "No such file" in refusal("import", tmp_path / "missing.csv")
    assert "not valid text" in refusal("stats", b"\xff")


def test_an_exported_game_can_be_verified_and_reviewed_elsewhere(server, fivedice, tmp_path):
    game, file = server.game("Ann", dice="virtual"), tmp_path / "game.json"
    export = ("export", file, "--game", game.id)
    assert fivedice(*export, FIVEDICE_HOME=str(server.home)).returncode == 2
    assert not file.exists()
    total = game.play_out()["players"][0]["total"]
    fivedice(*export, FIVEDICE_HOME=str(server.home))
    assert fivedice("verify", file).returncode == 0
    assert json.loads(fivedice("review", file, "--json").stdout)["players"][0]["total"] == total
    file.write_text(file.read_text().replace('"seed":"', '"seed":"0'))
    assert fivedice("verify", file).returncode == 1


def test_a_backup_of_a_running_server_restores(own_server, fivedice, refusal, tmp_path):
    game, copy = own_server.game("Ann"), tmp_path / "copy.sqlite3"
    fivedice("backup", copy)
    view = game.enter(0, "ones", 3)
    assert "Backed up 1 game" in fivedice("backup", copy).stdout
    assert "no earlier backup" in refusal("backup", tmp_path / "fivedice.sqlite3")
    assert fivedice("backup", copy, FIVEDICE_HOME=str(tmp_path / "mistyped")).returncode == 2
    (tmp_path / "new").mkdir()
    shutil.copy(copy, tmp_path / "new" / "fivedice.sqlite3")
    with Server(tmp_path / "new", FORKED) as restored:
        assert restored.http.get(game.path).json() == view


def test_a_question_shows_the_reading_and_the_flags_that_answer_it(tmp_path, fivedice):
    file = tmp_path / "sheet.csv"
    file.write_text("Ann,Bo\n210,220\n230,180\n199,201\n\n639,601\n")
    asked = fivedice("import", file)
    assert asked.returncode == 2
    assert [line.split() for line in asked.stdout.splitlines()[2:4]] == [
        ["scores", "scores"],
        ["1", "player", "Ann", "Bo"],
    ]
    assert "--odd summary=drop or --odd summary=keep" in asked.stderr
    assert "A4      no date     Ann 199, Bo 201" in asked.stdout
    done = fivedice("import", file, "--role", "6=ignored", "--leave-out", "A4").stdout
    assert ("Imported 2 games" in done, "at your wish: 1 game" in done) == (True, True)


def test_a_game_is_added_by_hand(fivedice, refusal):
    added = json.loads(fivedice("add", "Ann=261", "Bo=250", "--date=2025-03-14", "--json").stdout)
    assert json.loads(fivedice("games", "--json").stdout)["games"] == [added]
    assert (added["date"], added["winners"]) == ("2025-03-14", [0])
    assert "already has" in refusal("add", "bo=250", "ann=261", "--date=2025-03-14")
    assert "future" in refusal("add", "Ann=261", "--date=2190-01-01")
    assert "Ann=254" in refusal("add", "Ann")
