import sqlite3
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import event

from core.errors import KinwordError
from core.io.files import File
from db import schema
from db.base import all_tables
from db.lexicon import words
from db.store import Store
from kinword.lexicon.importing import import_files
from tests.support.trial_migration import next_release


@pytest.fixture
def filled(store):
    import_files(store, [File("words.tsv", b"word\nkala\n")], "fin")
    return store


def test_the_migrations_make_the_tables_that_the_models_describe(store):
    with store.engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), all_tables()) == []


def test_an_older_store_is_backed_up_and_then_migrated(filled, home, tmp_path, monkeypatch):
    old = schema.stored_version(filled.path)
    monkeypatch.setattr(schema, "MIGRATIONS", next_release(tmp_path / "next"))
    migrated = Store.open(home)
    assert schema.stored_version(migrated.path) == "9000"
    assert migrated.identity == filled.identity
    assert [word.headword for word in words.words(migrated, "fin")] == ["kala"]
    assert schema.stored_version(home / "backups" / f"version-{old}.sqlite") == old


def test_a_migration_that_fails_leaves_the_store_as_it_was(filled, home, tmp_path, monkeypatch):
    def dump():
        with closing(sqlite3.connect(filled.path)) as connection:
            return list(connection.iterdump())

    before = dump()
    monkeypatch.setattr(schema, "MIGRATIONS", next_release(tmp_path / "next", last_step="1 / 0"))
    with pytest.raises(ZeroDivisionError):
        Store.open(home)
    assert dump() == before


def test_a_store_from_a_newer_release_is_left_alone(store, kinword):
    with closing(sqlite3.connect(store.path)) as connection, connection:
        connection.execute("UPDATE alembic_version SET version_num = '9999'")
    assert "newer Kinword" in kinword("serve", status=1).err
    assert schema.stored_version(store.path) == "9999"


def test_a_full_disk_gets_a_message_and_harms_nothing(filled):
    filled.close()
    # SQLite reports a file at its page limit exactly as it reports a full disk.
    event.listen(filled.engine, "connect", lambda db, _: db.execute("PRAGMA max_page_count = 1"))
    many = "word\n" + "".join(f"sana{'a' * (n % 50)}{'b' * (n // 50)}\n" for n in range(2000))
    with pytest.raises(KinwordError, match="is full"):
        import_files(filled, [File("many.tsv", many.encode())], "fin")
    assert [word.headword for word in words.words(filled, "fin")] == ["kala"]


def test_a_rebuilt_table_never_gives_an_id_again(filled, home, tmp_path, monkeypatch):
    def counters():
        query = "SELECT name FROM sqlite_master WHERE sql LIKE '%AUTOINCREMENT%'"
        with closing(sqlite3.connect(filled.path)) as connection:
            return [sorted(connection.execute(q)) for q in (query, "SELECT * FROM sqlite_sequence")]

    with closing(sqlite3.connect(filled.path)) as connection, connection:
        connection.execute("INSERT INTO sqlite_sequence VALUES ('runs', 41)")
    before = counters()
    declared = [t for t in all_tables().sorted_tables if t.kwargs.get("sqlite_autoincrement")]
    assert {(table.name,) for table in declared} <= set(before[0])
    rebuild = 'with op.batch_alter_table("runs", recreate="always") as t: t.drop_column("message")'
    monkeypatch.setattr(schema, "MIGRATIONS", next_release(tmp_path / "next", last_step=rebuild))
    Store.open(home)
    assert counters() == before
