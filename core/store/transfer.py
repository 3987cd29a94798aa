"""Copying the history of some workflows from one store to another."""

from collections.abc import Collection
from pathlib import Path
from typing import Any

from jumar.core.interchange.streams import batches
from jumar.core.store.arena import Variants
from jumar.core.store.attempts import Attempts
from jumar.core.store.facts import Key
from jumar.core.store.judgings import Judgings
from jumar.core.store.probes import Probes
from jumar.core.store.progress import counted
from jumar.core.store.proposals import Proposals
from jumar.core.store.runs import ChainTable, Runs
from jumar.core.store.scores import Evaluations
from jumar.core.store.steering import SearchRequests
from jumar.core.store.store import Store
from jumar.core.store.table import RecordTable, json_text
from jumar.core.store.tickets import Merges, Records, Tickets

_NAMED = "IN (SELECT value FROM json_each(?1))"
_OWN = f"workflow {_NAMED}"
# A run that is at work stays with its own engine.
_AT_REST = f"{_OWN} AND (finished IS NOT NULL OR status = 'waiting' AND (started IS NULL OR kind = 'chain'))"
_TICKETS = f"id IN (SELECT id FROM tickets WHERE routing {_NAMED})"
RECORDS: dict[type[RecordTable[Any]], str] = {
    Runs: _AT_REST,
    Attempts: f"{_OWN} AND status != 'running'",
    ChainTable: f"id IN (SELECT id FROM runs WHERE {_AT_REST})",
    Proposals: _OWN,
    SearchRequests: f"{_OWN} AND status != 'waiting'",  # a bundle gives no orders
    Tickets: _TICKETS,
    Records: _TICKETS,
}
STANDINGS: dict[type[RecordTable[Any]], str] = {  # these change from run to run, so the later store is right
    Variants: _OWN,
    Probes: _OWN,
    Judgings: f"evaluator {_NAMED}",
    Merges: _TICKETS,
}
FACTS = [Key(name, object) for name in ("state", "drift", "direction", "incumbent", "sealed", "sealed-tests")]
UNOFFERED = Key("unoffered", dict[str, Any])  # the keeps of a search that ended before it could offer them


def transfer(source: Store, target: Store, names: Collection[str], shown_in: Path) -> dict[str, int]:
    """Add what `target` lacks of these workflows and routing files. Returns the new rows, by table.

    The progress is noted in the data folder `shown_in`.
    """
    named = [json_text(list(names))]
    later = _latest(source, named) >= _latest(target, named)
    added = {}
    with target.write():
        new_runs = {run.id for run in source.runs.stream(_AT_REST, named) if not target.runs.get(run.id)}
        for kind, condition in (RECORDS | STANDINGS).items():
            table, theirs = kind(target.db), kind(source.db)
            added[kind.name] = table.merge(
                counted(shown_in, f"Copying {kind.name}", theirs.stream(condition, named))
            )
            for row in theirs.stream(condition, named) if later and kind in STANDINGS else ():
                table.put(row)
        scores = (row for name in names for row in Evaluations(source.db).written(name))
        parts = batches(counted(shown_in, "Copying scores", scores), 10_000)
        added[Evaluations.name] = sum(map(Evaluations(target.db).merge, parts))
        target.calls.merge(call for id in new_runs for call in source.calls.find(run_id=id))
        for id in counted(shown_in, "Copying outputs", new_runs):
            target.runs.save(id, "input", source.runs.input(id))
            target.runs.save(id, "output", source.runs.output(id))
        for proposal in source.proposals.stream(_OWN, named):
            target.proposals.save_diff(proposal.id, source.proposals.diff(proposal.id))
        for key in (fact.of(name) for fact in FACTS for name in names):
            value = source.fact(key)
            if value is not None and (later or target.fact(key) is None):
                target.set_fact(key, value)
        for name in names:
            _carry_keeps(source, target, name, new_runs)
    return added


def _carry_keeps(source: Store, target: Store, name: str, new_runs: set[str]) -> None:
    """Keeps wait for the next run of their search, in whichever clone that is."""
    key, latest = UNOFFERED.of(name), target.runs.last(workflow=name)
    if latest and latest.id in new_runs:
        left = source.fact(key)
        target.set_fact(key, left if left and target.runs.get(str(left.get("run_id"))) else None)


def _latest(store: Store, named: list[str]) -> float:
    return store.db.value(f"SELECT max(finished) FROM runs WHERE {_OWN}", named) or 0.0
