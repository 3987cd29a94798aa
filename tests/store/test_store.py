import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from jumar.core.errors import InputError, StoreError
from jumar.core.store import database
from jumar.core.store.facts import Key
from jumar.core.store.messages import EventLog
from jumar.core.store.runs import RunRecord
from jumar.core.store.spend import Calls
from jumar.core.store.store import Store
from jumar.core.store.transfer import RECORDS, STANDINGS
from jumar.core.workspace.project import Project

N = Key("n", int)
DATA = Path(__file__).with_name("data")  # a folder for each release
EVERY_LOOP = DATA / "0.1.0" / "every-loop.sql"  # the dump of a store with rows in every table


def restore(dump, folder):
    """Returns how many rows each table had."""
    with closing(sqlite3.connect(folder / "store.db")) as old:
        old.executescript(dump.read_text(encoding="utf-8"))
        tables = [name for (name,) in old.execute("SELECT name FROM sqlite_master WHERE type = 'table'")]
        return {name: old.execute(f"SELECT count(*) FROM {name}").fetchone()[0] for name in tables}


@pytest.mark.parametrize("dump", sorted(DATA.glob("*/*.sql")), ids=lambda path: str(path.relative_to(DATA)))
def test_a_released_store_opens_whole(tmp_path, dump):
    rows = restore(dump, tmp_path)
    store = Store(tmp_path)
    for table in (*RECORDS, *STANDINGS, Calls, EventLog):
        assert len(table(store.db).find()) == rows.get(table.name, 0)
        assert dump != EVERY_LOOP or rows.get(table.name) != 0


def test_the_commands_read_a_released_store(repo):
    rows = restore(EVERY_LOOP, folder := Project(repo.root).data)
    store = Store(folder)
    assert store.runs.output(store.runs.last(workflow="memo").id) == "héllo"
    assert [row["metric"] for row in repo.json("history", "shrink")["attempts"]][:3] == [19155, 19155, 8843]
    assert len(repo.json("scores", "scout")["scores"]) >= rows["evaluations"]
    assert all(map(store.proposals.diff, (p.id for p in store.proposals.find(workflow="shrink"))))


@pytest.mark.parametrize(
    ("script", "works"), [("CREATE TABLE new (x);", True), ("CREATE TABLE new (x); wrong;", False)]
)
def test_a_migration_is_applied_whole_or_not_at_all(tmp_path, monkeypatch, script, works):
    rows = restore(EVERY_LOOP, tmp_path)
    (later := tmp_path / "999_later.sql").write_text(script)
    monkeypatch.setattr(database, "MIGRATIONS", [*database.MIGRATIONS, later])
    if works:
        assert Store(tmp_path).runs.count() == rows["runs"]
    else:
        with pytest.raises(StoreError):
            Store(tmp_path)
    with closing(sqlite3.connect(tmp_path / "store.db")) as after:
        assert bool(after.execute("SELECT 1 FROM sqlite_master WHERE name = 'new'").fetchall()) == works


def test_a_newer_store_and_a_damaged_one_are_refused(tmp_path):
    Store(tmp_path).db.query("PRAGMA user_version = 999")
    with pytest.raises(StoreError, match="newer jumar"):
        Store(tmp_path)
    (damaged := tmp_path / "damaged").mkdir()
    (damaged / "store.db").write_text("not a database " * 99)
    with pytest.raises(StoreError, match="cannot be used"):
        Store(damaged)


def test_processes_that_make_and_write_one_store_at_once_lose_nothing(tmp_path):
    script = f"""
from pathlib import Path
from jumar.core.store.store import Store
from jumar.core.store.facts import Key
N, store = Key("n", int), Store(Path({str(tmp_path)!r}))
for _ in range(50):
    with store.write():
        store.set_fact(N, (store.fact(N) or 0) + 1)
"""
    writers = [subprocess.Popen([sys.executable, "-c", script]) for _ in range(4)]
    assert [writer.wait() for writer in writers] == [0] * 4
    assert Store(tmp_path).fact(N) == 200


def test_state_and_its_event_are_one_transaction(tmp_path):
    store = Store(tmp_path)
    with pytest.raises(KeyError), store.write():
        store.set_fact(N, 1)
        store.event("counted")
        raise KeyError
    assert (store.fact(N), store.events.count()) == (None, 0)


def test_an_id_may_be_shortened_and_is_only_text(tmp_path):
    runs = Store(tmp_path).runs
    runs.merge(RunRecord(id=id, workflow="a", kind="task", created=0) for id in ("rab", "rac"))
    assert runs["rab"].id == "rab"
    for id, words in (("ra", "More than one"), ("r%", "no run"), ("' OR 1 --", "no run")):
        with pytest.raises(InputError, match=words):
            runs.by_prefix(id)
    runs.remove(id="rac")
    assert runs.by_prefix("ra").id == "rab"
    with pytest.raises(InputError, match="no run"):
        runs["ra"]


def test_only_its_owner_can_read_it(repo):
    project = Project(repo.root)
    Store(project.data)
    assert not (project.data.stat().st_mode | (project.data / "store.db").stat().st_mode) & 0o077


def test_what_a_released_proposal_said_in_words_becomes_fields(tmp_path):
    restore(EVERY_LOOP, tmp_path)
    with closing(sqlite3.connect(tmp_path / "store.db")) as old, old:
        patches = "SELECT id FROM proposals WHERE json_extract(effect, '$.type') = 'patch' LIMIT 3"
        ids = [id for (id,) in old.execute(patches)]
        for id, amends in zip(ids, ("program.md", "task-profiles.json", ""), strict=True):
            change = "effect = json_set(effect, '$.rules.amends', ?)"
            old.execute(f"UPDATE proposals SET {change} WHERE id = ?", (amends, id))
        ticked = "This diff came with its box ticked, which does not count: approve it anew."
        old.execute("UPDATE proposals SET key = 'revert:p1', reason = ? WHERE id = ?", (ticked, ids[2]))
    found = [Store(tmp_path).proposals[id] for id in ids]
    assert [(p.effect.rules.audited, p.effect.rules.by_key, p.reverts, p.came_ticked) for p in found] == [
        (True, False, "", False),
        (False, True, "", False),
        (False, False, "p1", True),
    ]
