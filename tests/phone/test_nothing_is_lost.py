"""Kills, second tabs, full storage, backups, and moving games to a server and back."""

import gzip
import random

from playwright.sync_api import expect

from tests.support.server import Server, refusal

KILLS = 50
# Plays for ever, and reports each move that was answered.
PLAY = """async (api) => {
    const post = async (path, body) => {
        const headers = {"Content-Type": "application/json"};
        const options = {method: "POST", headers, body: JSON.stringify(body)};
        const answer = await fetch(api + path, options);
        return answer.ok ? answer.json() : Promise.reject(await answer.text());
    };
    for (;;) {
        let view = await post("/games", {players: [{name: "Ann"}, {name: "Bo"}], dice: "real"});
        for (const {id: box} of view.scorecard.boxes) for (const seat of [0, 1]) {
            const {version} = view;
            const move = {id: box + seat, version, type: "enter", seat, box, points: 0};
            view = await post(`/games/${view.id}/moves`, move);
            console.debug(`answered ${view.id} ${view.version}`);
        }
    }
}"""


def test_kills_at_random_moments_lose_no_answered_move(phone):
    chance, answered = random.Random(1), {}

    def note(line):
        if line.text.startswith("answered"):
            _, game, version = line.text.split()
            answered[game] = int(version)

    for kill in range(KILLS):
        page = phone.open("/licences.txt").page
        page.on("console", note)
        with page.expect_console_message(lambda line: line.text.startswith("answered")):
            page.evaluate(f"(api) => void ({PLAY})(api).catch(() => {{}})", f"{phone.url}/api/v1")
        page.wait_for_timeout(chance.uniform(0, 400))
        if kill % 2:
            phone.stop_worker(page)
            page.close()
        else:
            phone.kill()
            phone.start()
    backup = phone.backup()
    stored = {game["id"]: len(game["moves"]) for game in backup["games"]}
    assert ("damaged" in backup, len(answered) >= KILLS) == (False, True)
    assert {game: n for game, n in answered.items() if stored.get(game, 0) < n} == {}


def test_play_goes_on_after_the_worker_is_stopped(phone):
    game = phone.game("Ann", {"name": "Bo", "bot": "casual"})
    screen = phone.open(f"/games/{game.id}")
    screen.enter(0, "ones", 3)
    phone.stop_worker(screen.page)
    expect(screen.page.locator("#round")).to_contain_text("Round 2", timeout=60_000)
    phone.stop_worker(screen.page)
    screen.enter(0, "twos", 6)


def test_two_tabs_see_each_other_and_overwrite_nothing(phone):
    game, other = phone.game("Ann", "Bo"), phone.game("Cy")
    one, two, three = (phone.open(f"/games/{each.id}") for each in (game, game, other))
    one.choose(0, "ones", 3)
    three.choose(0, "chance", 20)
    two.expect_filled(0, "ones", 3)
    two.enter(1, "twos", 6)
    one.expect_filled(1, "twos", 6)
    phone.restart()
    assert (game.cards(), other.cards()) == ({(0, "ones"): 3, (1, "twos"): 6}, {(0, "chance"): 20})


STORED = """async ([name, replacement]) => {
    const result = (request) =>
        new Promise((done) => request.onsuccess = () => done(request.result));
    const opened = await result(indexedDB.open(name));
    const stores = opened.transaction(["blocks", "notes"], "readwrite");
    const [blocks, notes] = ["blocks", "notes"].map((store) => stores.objectStore(store));
    const file = await result(notes.get("file"));
    if (!replacement) return window.copy = {file, blocks: await result(blocks.getAll())}, null;
    copy.blocks.forEach((block, number) => blocks.put(block, number));
    await result(notes.put({...copy.file, generation: file.generation + 1}, "file"));
}"""


def test_a_worker_never_writes_over_what_another_has_stored(phone):
    """As two versions could, for a moment. The other's write is played by an earlier copy."""
    page, name = phone.open("/licences.txt").page, "fivedice at /family/dice/"
    game, theirs = phone.game("Ann"), phone.game("Bo")
    page.evaluate(STORED, [name, False])
    phone.http.delete(theirs.path)
    page.evaluate(STORED, [name, True])
    game.enter(0, "ones", 3)
    phone.restart()
    assert (game.cards(), theirs.view["version"]) == ({(0, "ones"): 3}, 0)


def test_full_storage_is_named_and_the_move_waits_for_room(phone):
    game = phone.game("Ann")
    phone.restart()  # A browser that has just been told of free space does not ask again at once.
    page = phone.open("about:blank").page
    session, origin = phone.context.new_cdp_session(page), phone.url.removesuffix("/family/dice")
    session.send("Storage.overrideQuotaForOrigin", {"origin": origin, "quotaSize": 1})
    screen = phone.open(f"/games/{game.id}")
    screen.choose(0, "ones", 3)
    expect(screen.notices).to_contain_text("storage is full")
    assert refusal(phone.http.post("/api/v1/games", json={"players": [{"name": "Bo"}]})) == (
        503,
        "not_saved",
    )
    assert game.cards() == {}
    session.send("Storage.overrideQuotaForOrigin", {"origin": origin})
    screen.expect_filled(0, "ones", 3)
    phone.restart()
    assert [len(each["moves"]) for each in phone.backup()["games"]] == [1]


def test_refused_storage_is_named(phone):
    game = phone.game("Ann")
    (worker,) = phone.context.service_workers
    worker.evaluate(
        """() => { IDBObjectStore.prototype.put = () => {
            throw new DOMException("No", "SecurityError");
        }}"""
    )
    answer = game.post("enter", seat=0, box="ones", points=3)
    assert (refusal(answer), "refused" in answer.text, game.cards()) == (
        (503, "not_saved"),
        True,
        {},
    )


def restore(screen, content):
    with screen.page.expect_file_chooser() as chooser:
        screen.button("Restore").click()
    chooser.value.set_files({"name": "backup.json", "mimeType": "", "buffer": content})
    return screen.page.locator("#backup-news")


def test_a_backup_and_a_restore_are_one_tap_each(phone):
    over, in_play = phone.game("Ann"), phone.game("Bo", dice="virtual")
    over.play_out()
    rolled = in_play.move("roll")
    screen = phone.open()
    with screen.page.expect_download() as download:
        screen.button("Back up").click()
    backup = download.value.path().read_bytes()
    next_roll = in_play.move("roll")["turn"]["dice"]
    for game in (over, in_play):
        phone.http.delete(game.path)
    screen.page.reload()
    picture = screen.page.screenshot()
    expect(restore(screen, picture)).to_contain_text("no fivedice backup")
    expect(restore(screen, gzip.compress(backup))).to_have_text("Restored 2 games.")
    expect(screen.page.locator("[data-game]")).to_have_count(2)
    assert in_play.view["turn"] == rolled["turn"]
    assert in_play.move("roll")["turn"]["dice"] == next_roll
    expect(restore(screen, backup)).to_have_text("Restored 0 games. 2 were here already.")


def test_games_move_to_a_server_and_back_and_never_double(phone, tmp_path):
    def move(source, target):
        file = source.http.get("/api/v1/export?unfinished=true").content
        report = target.http.post("/api/v1/imports", content=file).json()
        return report["games"], report["continued"], report["duplicates"]

    phone.game("Ann").play_out()
    (travelling := phone.game("Bo", dice="virtual")).move("roll")
    with Server(tmp_path) as server:
        server.game("Cy").play_out()
        assert move(phone, server) == (2, 0, 0)
        finished = server.game_at(travelling.id).play_out()
        assert move(server, phone) == (1, 1, 1)
        assert (move(phone, server), move(server, phone)) == ((0, 0, 3), (0, 0, 3))
        assert phone.backup() == server.http.get("/api/v1/export?unfinished=true").json()
    assert travelling.view["players"] == finished["players"]
