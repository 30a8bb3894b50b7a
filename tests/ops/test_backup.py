import gzip
import json
import stat
import subprocess

import pytest

from tests.ops.crowd import Crowd, call, play_a_hole, sign_up, whole_board
from tests.ops.watching import complaint, golf, query
from tests.support.server import Server

pytestmark = pytest.mark.exhaustive

PASSWORD = "fairway-bunker-9"

# What refers to content types and permissions, whose ids differ from one database to the next.
APPOINT_STAFF = """
from django.contrib.admin.models import LogEntry
ada, group = Player.objects.get(username="ada"), Group.objects.create(name="Marshals")
Permission.objects.filter(codename="view_future_hole").update(id=9000)
group.permissions.add(9000)
ada.groups.add(group)
LogEntry.objects.log_actions(ada.pk, Hole.objects.all()[:1], 2, "Looked at it.")
"""
SHOW_STAFF = """
from django.contrib.admin.models import LogEntry
print(Player.objects.get(username="ada").get_all_permissions())
print(LogEntry.objects.values_list("content_type__model", "action_time", "object_id").get())
"""


def what_players_see(server, token, date):
    boards = [("daily", date), ("medal", date), ("easy", "all")]
    return [
        *(whole_board(server, mode, period) for mode, period in boards),
        call(server, "GET", "/site").json()["push_key"],
        call(server, "GET", "/clubs", token).json(),
        call(server, "GET", "/me/export", token).json() | {"exported_at": None},
        server.shell(SHOW_STAFF),
    ]


@pytest.fixture
def place(request, tmp_path):
    def empty(kind, name):
        (folder := tmp_path / name).mkdir()
        url = request.getfixturevalue("postgres").new_database() if kind == "postgres" else None
        return Server(folder, **({"DATABASE_URL": url} if url else {}))

    return empty


@pytest.mark.parametrize(
    ("source", "target"),
    [("sqlite", "postgres"), ("postgres", "sqlite")],  # So each database writes and reads.
)
def test_a_round_trip_ends_with_identical_boards_and_working_tokens(
    tmp_path, place, source, target
):
    old, new, backup = place(source, "old"), place(target, "new"), tmp_path / "golf.backup.gz"
    with old:
        token = sign_up(old, username="ada", password=PASSWORD)
        date = play_a_hole(old, token)["date"]
        play_a_hole(old, token, "/games", mode="easy")
        round_ = call(old, "POST", "/rounds", token, mode="round_standard").json()
        play_a_hole(old, token, f"/rounds/{round_['id']}/games")
        practice = play_a_hole(old, token, "/games", mode="practice", shuffle="plain")
        assert call(old, "GET", f"/games/{practice['id']}/review", token).ok
        assert call(old, "POST", "/clubs", token, name='Les "Écureuils" 🏌').ok
        with Crowd(old) as crowd:
            old.shell(APPOINT_STAFF)
        before = what_players_see(old, token, date)
    old.manage("backup", str(backup))
    assert stat.S_IMODE(backup.stat().st_mode) == 0o600

    assert "golf manage go_live" in new.manage("restore", str(backup))
    with new:
        assert "This is a restored copy" in new.log
        assert what_players_see(new, token, date) == before
        assert "daily.view_future_hole" in before[-1]
        assert call(new, "POST", "/tokens", username="ada", password=PASSWORD).status_code == 201
        # New rows get new ids, so the sequences have moved on too.
        assert call(new, "POST", "/clubs", token, name="Another").ok
        for golfer in crowd.golfers:
            play_a_hole(new, golfer.token, "/games", mode="hard", shuffle="plain")
        assert "No differences" in new.manage("audit")


def test_a_backup_taken_during_play_is_of_one_moment(tmp_path, database):
    backup = tmp_path / "golf.backup.gz"
    with Server(tmp_path, **database) as server, Crowd(server, threads=6) as crowd:
        acknowledged = {game["id"] for golfer in crowd.golfers for game in golfer.scored}
        command = [*server.program, "manage", "backup", "-"]
        # Rows that do not fit in the pipe keep the backup waiting halfway, while play goes on.
        server.shell(
            "import secrets; Group.objects.bulk_create("
            "Group(name=secrets.token_hex(64)) for _ in range(9000))"
        )
        with subprocess.Popen(command, env=server.environment, stdout=subprocess.PIPE) as process:
            start = process.stdout.read(20_000)
            at_most = crowd.scores + crowd.threads
            crowd.plays_on(20)
            assert process.poll() is None
            backup.write_bytes(start + process.stdout.read())
        assert process.returncode == 0

    (folder := tmp_path / "restored").mkdir()
    with backup.open("rb") as piped:
        assert golf(folder, "manage", "restore", "-", stdin=piped).returncode == 0
    restored = Server(folder)
    assert "No differences" in restored.manage("audit")
    finished = {id_ for (id_,) in query(restored, "SELECT id FROM golf_game WHERE score NOT NULL")}
    assert finished >= {id_.replace("-", "") for id_ in acknowledged}
    assert len(finished) <= at_most


def test_a_damaged_deal_is_backed_up_as_it_is(tmp_path, place):
    old, new, backup = place("sqlite", "old"), place("sqlite", "new"), tmp_path / "golf.backup.gz"
    old.manage("migrate")
    old.shell("PooledDeal.objects.create(rules='standard', deal='AS')")
    old.manage("backup", str(backup))
    new.manage("restore", str(backup))
    assert query(new, "SELECT deal FROM golf_pooleddeal") == [("AS",)]


@pytest.fixture(scope="module")
def backed_up(tmp_path_factory):
    """A data folder with one player and, beside its database, a backup."""
    server = Server(tmp_path_factory.mktemp("backed-up"))
    server.manage("migrate")
    server.manage("createsuperuser", "--no-input", "--username=ada")
    server.manage("backup", "golf.backup.gz")
    return server.folder


def test_a_restore_never_replaces_players_nor_a_backup_a_file(backed_up):
    assert "There are players" in complaint(golf(backed_up, "manage", "restore", "golf.backup.gz"))
    assert "exists already" in complaint(golf(backed_up, "manage", "backup", "golf.sqlite3"))
    assert query(Server(backed_up), "SELECT username FROM accounts_player") == [("ada",)]


def test_a_mistyped_data_folder_makes_no_empty_backup(tmp_path):
    assert "nothing to back up" in complaint(golf(tmp_path, "manage", "backup", "golf.backup.gz"))
    assert not list(tmp_path.glob("*backup*"))


def test_a_damaged_backup_is_refused_and_a_good_one_can_follow_it(tmp_path, backed_up):
    whole = (backed_up / "golf.backup.gz").read_bytes()
    header, *lines = gzip.decompress(whole).splitlines(keepends=True)
    later = json.loads(header)
    later["migrations"].append(["golf", "9999_carts"])
    for content, reason in [
        (b"A shopping list.", "not a whole Daily Golf backup"),
        (gzip.compress(b"{}"), "not a Daily Golf backup"),
        (gzip.compress(json.dumps(later).encode()), "later version"),
        (whole[:-4], "not a whole Daily Golf backup"),
        (gzip.compress(b"".join([header, *lines[:-1]])), "stops short"),
    ]:
        (tmp_path / "damaged").write_bytes(content)
        assert reason in complaint(golf(tmp_path, "manage", "restore", "damaged"))
    assert query(Server(tmp_path), "SELECT username FROM accounts_player") == []

    Server(tmp_path).manage("restore", str(backed_up / "golf.backup.gz"))
    assert query(Server(tmp_path), "SELECT username FROM accounts_player") == [("ada",)]
