"""No page of the phone app offers what cannot work there."""

from tests.support.crawl import HOUSE_RULES, Crawl, games_to_crawl
from tests.support.waiting import wait_until


def test_every_link_and_button_can_be_followed(new_phone):
    page = new_phone.install().page
    wait_until(lambda: new_phone.http.get(f"/api/v1/aims?rules={HOUSE_RULES}").is_success)
    games = games_to_crawl(new_phone)
    crawl = Crawl(page, new_phone.url, games).start_at(f"{new_phone.url}/")
    assert crawl.faults == []
    reviews = [path for path, _ in crawl.followed if path.endswith("/review")]
    assert {path.split("/")[-2] for path in reviews} - {""} == {games[0].id, games[2].id}
    assert len(crawl.pressed) > 100
