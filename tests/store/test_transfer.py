from contextlib import closing

import pytest

from jumar.core.store.runs import RunRecord
from jumar.core.store.scores import OPERATOR, Evaluations, scored
from jumar.core.store.store import Store
from jumar.core.store.transfer import RECORDS, STANDINGS, UNOFFERED, transfer

# Evidence that a guard passed is never taken on another clone's word, and the rest belongs to one engine.
LOCAL = {"measurements", "activities", "days", "events", "requests"}
BY_HAND = {"evaluations", "opinions", "calls", "steps", "diffs", "facts"}


@pytest.fixture
def stores(tmp_path):
    for name in "ab":
        (tmp_path / name).mkdir()
    with closing(Store(tmp_path / "a")) as here, closing(Store(tmp_path / "b")) as there:
        yield here, there


def copy(source, target):
    transfer(source, target, ["job"], target.db.folder)


def ran(store, id, time):
    store.runs.add(
        RunRecord(id=id, workflow="job", kind="task", status="failed", created=time, finished=time)
    )


def test_every_table_travels_or_is_meant_to_stay(stores):
    names = stores[0].db.query("SELECT name FROM sqlite_master WHERE type = 'table'")
    tables = {name for (name,) in names if not name.startswith(("_", "sqlite_"))}
    assert tables == {each.name for each in RECORDS | STANDINGS} | BY_HAND | LOCAL


def test_a_correction_counts_in_both_clones(stores):
    here, there = stores
    Evaluations(here.db).merge([scored("job", "r1", 5, {"Care": 0.9}, author="judge:score", written=6)])
    copy(here, there)
    Evaluations(there.db).append(scored("job", "r1", 5, {"Care": 0.1}, author=OPERATOR), 7)
    copy(here, there)
    copy(there, here)
    for table in (Evaluations(here.db), Evaluations(there.db)):
        assert [each.scores for each in table.find()] == [{"Care": 0.1}]
        assert [each.author for each in table.written("job")] == ["judge:score", OPERATOR]


def test_keeps_that_were_not_offered_travel_until_a_later_run_has_dealt_with_them(stores):
    (here, there), key = stores, UNOFFERED.of("job")
    ran(here, "r1", 1)
    here.set_fact(key, {"run_id": "r1"})
    copy(here, there)
    assert there.fact(key) == {"run_id": "r1"}
    ran(there, "r2", 2)
    there.set_fact(key, None)
    copy(here, there)
    copy(there, here)
    assert (here.fact(key), there.fact(key)) == (None, None)
