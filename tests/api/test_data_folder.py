import stat


def test_only_its_owner_can_read_the_database_or_the_key(server):
    files = [*server.folder.glob("golf.sqlite3"), *server.folder.glob("golf.sqlite3-wal")]
    modes = {stat.S_IMODE(file.stat().st_mode) for file in (*files, server.folder / "secret-key")}
    assert files
    assert modes == {0o600}
