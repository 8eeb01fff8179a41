"""No page of the phone app offers what cannot work there."""

from tests.support.crawl import Crawl, games_to_crawl


def test_every_link_and_button_can_be_followed(new_phone):
    page = new_phone.install().page
    new_phone.wait_for_all_tables(page)
    games = games_to_crawl(new_phone)
    crawl = Crawl(page, new_phone.url, games).start_at(f"{new_phone.url}/")
    assert crawl.faults == []
    reviews = [path for path, _ in crawl.followed if path.endswith("/review")]
    assert {path.split("/")[-2] for path in reviews} - {""} == {games[0].id}
    assert len(crawl.pressed) > 100
