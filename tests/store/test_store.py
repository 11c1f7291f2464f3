import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from threading import Timer

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import text

from bloom_arena.errors import NotFoundError, StoreError
from bloom_arena.records import MAX_SEED, Metrics
from bloom_arena.settings import Settings
from bloom_arena.store import Store
from bloom_arena.store.artworks import COVER
from bloom_arena.store.tables import metadata
from tests.support.records import contestant, finished, stored, verdict

AWKWARD = "'); DROP TABLE briefs; -- %s :name \\ 海 🌊"


def test_the_migrations_make_the_tables(store):
    with store.database.transaction() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []


def test_stores_that_open_together_migrate_once(database):
    with ThreadPoolExecutor(4) as pool:
        stores = list(pool.map(Store, [database] * 4))
    brief = stored(stores[0], "a", "b")
    for store in stores:
        assert store.briefs.get(brief.id) == brief
        store.database.close()


def test_a_new_file_that_another_process_is_writing_is_waited_for(tmp_path):
    with closing(sqlite3.connect(tmp_path / "bloom.db", check_same_thread=False)) as other:
        other.execute("BEGIN IMMEDIATE")
        Timer(0.3, other.commit).start()
        store = Store(Settings(home=tmp_path))
    assert store.database.value(text("PRAGMA journal_mode")) == "wal"
    store.database.close()


def test_a_database_from_a_newer_bloom_is_left_alone(store, database):
    with store.database.transaction() as connection:
        connection.execute(text("UPDATE alembic_version SET version_num = '9999'"))
    with pytest.raises(StoreError, match="newer Bloom"):
        Store(database)


def test_a_brief_comes_back_whole(store):
    brief = finished(AWKWARD, "broken", subject=AWKWARD, seed=MAX_SEED, judge=contestant("lab/judge"))
    brief.artworks[0].metrics = Metrics(
        motion=1 / 3, colours=7, luminance=0.1, edge_density=0, symmetry=1e-17
    )
    brief.artworks[0].code = "text('\0')"
    store.briefs.add(brief)
    assert store.briefs.get(brief.id) == store.briefs.of(brief.artworks[1].id) == brief


@pytest.mark.parametrize("reply", ["", AWKWARD, "a \0 in a reply"])
def test_any_reply_is_kept(store, reply):
    artwork = stored(store, "a", "b").artworks[0]
    assert store.artworks.reply(artwork.id) is None
    store.artworks.save_reply(artwork, reply)
    assert store.artworks.reply(artwork.id) == reply.replace("\0", "\ufffd")


def test_the_first_reply_stands(store):
    artwork = stored(store, "a", "b").artworks[0]
    for reply in ("first", "second"):
        store.artworks.save_reply(artwork, reply)
    assert store.artworks.reply(artwork.id) == "first"


def test_deleting_takes_stills_and_verdicts_along(store):
    gone, kept = stored(store, "a", "b"), stored(store, "a", "b")
    for brief in (gone, kept):
        store.artworks.save(brief.artworks[0], ["animates"], {COVER: b"cover", 5: b"first"})
        store.verdicts.add(verdict(brief, "a"))
    store.briefs.delete(gone.id)
    assert store.artworks.still(gone.artworks[0].id) is None
    assert store.artworks.still(kept.artworks[0].id) == b"cover"
    assert store.artworks.filmstrip(kept.artworks[0].id) == {5: b"first"}
    assert [each.a for each in store.verdicts.rows()] == [kept.artworks[0].id]


@pytest.mark.parametrize("wanted", ["nothing", AWKWARD, "a\0b", "\udcff"])
def test_an_unknown_id_says_where_to_find_ids(store, wanted):
    for look in (store.briefs.get, store.briefs.of, store.briefs.delete, store.artworks.get):
        with pytest.raises(NotFoundError, match="bloom list"):
            look(wanted)


def test_history_is_paged_newest_first_and_hides_a_blind_brief_s_models(store):
    briefs = [stored(store, "a", "b", blind=number == 4) for number in range(5)]
    first, second = (store.rows.history(["duel"], offset, limit=3) for offset in (0, 3))
    assert [entry.id for entry in first + second] == [brief.id for brief in reversed(briefs)]
    assert [[row.model for row in entry.artworks] for entry in first[:2]] == [[], ["lab/a", "lab/b"]]
    assert len(store.rows.credited("lab/a")) == 4


def test_a_model_is_unthinking_until_it_shows_a_thought(store):
    for reasoned, thinking, model in [
        (False, "default", "plain"),
        (False, "off", "switched-off"),
        (False, "default", "sometimes"),
        (True, "on", "sometimes"),
    ]:
        artwork = stored(store, model).artworks[0]
        artwork.reasoned, artwork.slot.thinking = reasoned, thinking
        store.artworks.save(artwork, ["animates"])
    assert store.rows.never_reasoned() == ["lab/plain"]
