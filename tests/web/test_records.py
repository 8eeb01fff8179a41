from tests.support.server import refusal
from tests.support.sheets import big_sheet


def test_the_record_book_over_http(own_server):
    http, sheet = own_server.http, big_sheet(1200)
    assert len(sheet) > 64 * 1024
    report = http.post("/api/v1/imports?name=a.csv", content=sheet).json()
    assert (report["games"], http.get("/api/v1/imports").json()["imports"][0]["file"]) == (
        1200,
        "a.csv",
    )
    history = http.get("/api/v1/games?page=60").json()
    assert (history["count"], history["games"][-1]["date"]) == (1200, "2000-01-01")
    assert refusal(http.get(f"/api/v1/games/{history['games'][0]['id']}")) == (422, "from_sheet")
    assert http.get("/api/v1/stats?player=ann").json()["players"][0]["games"] == 1200
    assert http.get("/api/v1/records").json()["records"][0]["id"] == "highest"
    assert len(http.get("/api/v1/export?format=json&to=2000-01-01").json()["games"]) == 1
    assert refusal(http.get("/api/v1/games?from=soon")) == (422, "bad_date")

    assert http.delete(f"/api/v1/imports/{report['id']}").status_code == 204
    assert refusal(http.delete(f"/api/v1/imports/{report['id']}")) == (404, "no_such_import")
    assert own_server.sql("SELECT count(*) FROM seats") == [(0,)]


def test_an_upload_over_20_mb_is_refused(server):
    pieces = (b"1" * (1 << 20) for _ in range(21))
    assert refusal(server.http.post("/api/v1/imports", content=pieces)) == (413, "file_too_large")


def test_a_game_added_by_hand_is_not_doubled_by_a_retry(own_server):
    game = {"date": "2025-03-14", "players": [{"name": "Ann", "total": 261}]}
    first, retry = (
        own_server.http.post("/api/v1/results", json=game, headers={"Idempotency-Key": "a" * 32})
        for _ in range(2)
    )
    assert (first.status_code, first.json()) == (201, retry.json())
    assert refusal(own_server.http.post("/api/v1/results", json=game)) == (422, "duplicate_game")
    assert own_server.http.post("/api/v1/results", json=game | {"duplicate": True}).is_success
    assert own_server.http.get("/api/v1/games").json()["count"] == 2
