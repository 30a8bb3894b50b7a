from tests.support.seasons import go_to, shoot

BOARDS = "/admin/leaderboards/entry/"


def test_the_boards_page_offers_and_ranks_seasons(boss, api, rival, clock):
    for day in (4, 5):
        go_to(clock, day)
        shoot(api, 3, "medal")
    shoot(rival, 28, "medal")
    for words in ("medal, this week", "medal, this month", "medal, all time"):
        assert words in boss.read(BOARDS)
    for board in ("medal:2027-W01", "medal:2027-01", "medal:all"):
        page = boss.read(BOARDS, board=board)
        shown = [">1 of 2<", ">24 points<", ">2 days played<", ">2 of 2<", ">1 point<"]
        assert sorted(shown, key=page.index) == shown
    assert len(boss.rows(BOARDS, q=api.player.username)) == 5
