"""PostgreSQL as operators have it: behind PgBouncer, in an old encoding, owned by another."""

import os
import secrets
import shutil
import subprocess
from contextlib import contextmanager, suppress

import psycopg
import pytest

from tests.ops.crowd import call, play_a_hole, sign_up
from tests.ops.test_deadlines import SHOW_DEADLINES, submission
from tests.ops.testbed import bare_server
from tests.ops.watching import complaint, golf, query, scores_held_up
from tests.support.api import problem
from tests.support.server import Server
from tests.support.waiting import free_port, wait_for

pytestmark = pytest.mark.exhaustive

PGBOUNCER = shutil.which("pgbouncer", path=f"{os.environ['PATH']}:/usr/sbin")

READ_ACROSS_TRANSACTIONS = """
import psycopg, os
rows = Hole.objects.iterator(chunk_size=1)
next(rows)
with psycopg.connect(os.environ["DATABASE_URL"]) as other:
    other.execute("SELECT 1")  # Takes the session that has just been used, and keeps it.
    print(1 + len(list(rows)))
"""


def create(postgres, kind, options=""):
    name = f"golf_{secrets.token_hex(4)}"
    with psycopg.connect(postgres.url(), autocommit=True) as connection:
        connection.execute(f"CREATE {kind} {name} {options}")
    return name


@contextmanager
def pgbouncer(folder, postgres):
    port = free_port()
    (folder / "pgbouncer.ini").write_text(
        f"[databases]\n* = host=127.0.0.1 port={postgres.port} user=golf\n"
        f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n"
        "auth_type = any\npool_mode = transaction\n"
    )
    url = f"postgres://golf@127.0.0.1:{port}/{create(postgres, 'DATABASE')}"

    def answers():
        with suppress(psycopg.OperationalError), psycopg.connect(url):
            return True

    as_user = ["--user=nobody"] if os.geteuid() == 0 else []  # It refuses to run as root.
    with subprocess.Popen([PGBOUNCER, "--quiet", *as_user, folder / "pgbouncer.ini"]) as process:
        try:
            wait_for(answers, "PgBouncer to start")
            yield url
        finally:
            process.kill()


@pytest.mark.skipif(not PGBOUNCER, reason="pgbouncer not installed")
def test_everything_works_behind_pgbouncer_in_transaction_mode(tmp_path, postgres):
    with pgbouncer(tmp_path, postgres) as url, Server(tmp_path, DATABASE_URL=url) as server:
        token = sign_up(server)
        for _ in range(8):
            play_a_hole(server, token)
        send = submission(server)
        with scores_held_up(server):
            assert problem(send(server)) == (503, "unavailable")
        assert "lock timeout" in server.log

        assert query(server, "SELECT 1 FROM pg_locks WHERE locktype = 'advisory'") == []
        holes = query(server, "SELECT count(*) FROM golf_hole")[0][0]
        assert server.shell(SHOW_DEADLINES + READ_ACROSS_TRANSACTIONS).split() == ["0", str(holes)]
        assert "No differences" in server.manage("audit")
        server.manage("backup", "backup.gz")


def test_a_new_database_that_is_not_utf8_is_refused_and_an_old_one_still_serves(tmp_path, postgres):
    url = postgres.url(create(postgres, "DATABASE", "ENCODING SQL_ASCII TEMPLATE template0"))
    line = complaint(golf(tmp_path, "serve", f"--port={free_port()}", DATABASE_URL=url))
    assert "encoding is SQL_ASCII" in line
    assert "--encoding=UTF8" in line

    server = Server(tmp_path, DATABASE_URL=url)
    query(
        server,
        "CREATE TABLE django_migrations (id serial, app text, name text, applied timestamptz)",
    )
    with server:
        assert "Move to a UTF8 database" in server.log
        refused = call(server, "POST", "/accounts", username="АлександраИванова")
        assert problem(refused) == (400, "invalid")
        assert "SQL_ASCII" in refused.json()["detail"]


def test_a_user_who_does_not_own_the_database_is_told_so(tmp_path, postgres):
    url = postgres.new_database()
    with psycopg.connect(url, autocommit=True) as owner:
        owner.execute("REVOKE CREATE ON SCHEMA public FROM PUBLIC")  # The default since version 15.
    url = url.replace("golf@", f"{create(postgres, 'ROLE', 'LOGIN')}@")
    line = complaint(golf(tmp_path, "serve", f"--port={free_port()}", DATABASE_URL=url))
    assert "permission denied for schema public. This user must own the database" in line


def test_a_running_server_recovers_when_a_migration_widens_a_column(tmp_path, postgres):
    url = postgres.new_database()
    with bare_server(tmp_path, DATABASE_URL=url, GOLF_THREADS=4) as server:
        token = sign_up(server)
        assert {call(server, "GET", "/me", token).status_code for _ in range(10)} == {200}
        with psycopg.connect(url, autocommit=True) as connection:
            connection.execute("ALTER TABLE accounts_player ALTER username TYPE varchar(200)")
        statuses = [call(server, "GET", "/me", token).status_code for _ in range(5)]
    assert (set(statuses), statuses[-3:]) == ({200, 503}, [200] * 3)
