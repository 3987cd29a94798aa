"""The one list of all that needs the operator. It is derived from the project, so what is dealt with leaves it."""

from collections.abc import Iterator, Sequence
from enum import StrEnum
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict

from jumar.core.config.parser import Config
from jumar.core.errors import InputError, StopReason
from jumar.core.run.trust import Trust
from jumar.core.store.aims import Impact
from jumar.core.store.facts import DISMISSED
from jumar.core.store.proposals import ProposalStatus
from jumar.core.store.runs import FlagKind, RunRecord, RunStatus
from jumar.core.store.store import Store
from jumar.core.supervisor.connection import Connection
from jumar.core.supervisor.problems import Problem
from jumar.core.text import digest, one_line
from jumar.core.text.units import count, stamp
from jumar.core.workflows import SPECS

RECENT = 20  # the applied proposals among which one that hurt is looked for; a judgement
ENDINGS = {
    StopReason.STUCK: "It got stuck: give it a directive, and start it again.",
    StopReason.BUDGET: "It used up its budget: raise that, or start it again.",
}


class Need(StrEnum):
    PROPOSAL = "proposal"  # it waits for a decision
    RUN = "run"  # it failed, got stuck, used up its budget, was cut off or withheld its keeps
    PULL = "pull"  # its pull request is merged, and has yet to reach the checkout
    HARM = "harm"  # an applied proposal hurt
    PROBLEM = "problem"
    TRUST = "trust"


class Item(Struct, frozen=True, kw_only=True):
    id: str  # the proposal's or the run's, or else a digest of the text
    need: Need
    state: str
    text: str
    workflow: str = ""
    time: float | None = None
    source: str = ""  # of a problem: a file, or a part of the engine
    line: int = 0

    @property
    def occasion(self) -> str:
        """What is dismissed, and rung for. A chain that fails a second time is a new occasion."""
        return f"{self.id} {self.state} {self.time}"

    @property
    def topic(self) -> str:
        """Dismissals are stored by topic."""
        return self.source or self.need


def attention_of(jumar: Connection, config: Config, trust: Trust, problems: Sequence[Problem]) -> list[Item]:
    """Return the items that have not been dismissed, proposals first."""
    store, dismissed = jumar.store, jumar.store.facts(DISMISSED)
    items = [*_proposals(store), *_runs(store, config, bool(jumar.engine.pid))]
    items += [_problem(jumar, problem) for problem in problems]
    if trust.withheld:
        text = f"The config asks for {count(len(trust.withheld), 'thing')} that you have not trusted."
        id = _id(repr(trust.withheld))
        items.append(Item(id=id, need=Need.TRUST, state="untrusted", text=text))
    return [item for item in items if item.occasion not in dismissed.get(item.topic, ())]


def item_json(item: Item) -> dict[str, Any]:
    return asdict(item) | {"time": stamp(item.time)}


def find_item(items: Sequence[Item], typed: str) -> Item:
    found = [item for item in items if typed and item.id.startswith(typed)]
    if len(found) != 1:
        many = "More than one item" if found else "No item"
        raise InputError(f"{many} that needs you has an id that begins {typed!r}: `jumar status` lists them.")
    return found[0]


def dismiss(store: Store, items: Sequence[Item]) -> None:
    with store.write():
        for item in items:
            key = DISMISSED.of(item.topic)
            store.set_fact(key, [*(store.fact(key) or [])[-1000:], item.occasion])
            store.event("dismissed", item=item.id, need=item.need)


def _proposals(store: Store) -> Iterator[Item]:
    for each in store.proposals.find(status=(ProposalStatus.PENDING, ProposalStatus.FAILED)):
        yield Item(
            id=each.id,
            need=Need.PROPOSAL,
            state=each.status,
            text=each.title,
            workflow=each.workflow,
            time=each.created,
        )
    for each in store.proposals.find(status=ProposalStatus.PUBLISHED):
        if each.publication and each.publication.merged:
            text = f"This is merged, and is followed up once you pull it: {each.title}"
            yield Item(id=each.id, need=Need.PULL, state=each.status, text=text, workflow=each.workflow)
    for each in store.proposals.find(status=ProposalStatus.APPLIED, newest=True, limit=RECENT):
        if each.finding and each.finding.outcome == Impact.HURT:
            text = f"It hurt to apply this, and you may undo it: {each.title}"
            yield Item(
                id=each.id, need=Need.HARM, state="hurt", text=text, workflow=each.workflow, time=each.decided
            )


def _runs(store: Store, config: Config, engine: bool) -> Iterator[Item]:
    """Only a workflow's latest run counts, so starting it again deals with the one before."""
    for name in store.workflows():
        run = store.runs.last(workflow=name)
        if not run or not _still_wanted(run, config) or _is_told_by_proposal(store, run):
            continue
        if run.status == RunStatus.RUNNING and not engine:
            state, text = "cut off", "No engine is running it: start it again, and it resumes."
        elif run.status == RunStatus.FAILED or run.state != run.status:
            state, text = run.state, one_line(run.error, 500) or _ending(run)
        elif not run.active and (withheld := run.flagged(FlagKind.WITHHELD)):
            state, text = "withheld", withheld[-1]
        else:
            continue
        if not (run.chain and run.status != RunStatus.FINISHED):  # its chain says so
            time = run.finished or run.created
            yield Item(id=run.id, need=Need.RUN, state=state, text=text, workflow=name, time=time)


def _ending(run: RunRecord) -> str:
    if (run.kind, run.stopped) == ("optimize", StopReason.STUCK):  # no other kind takes an idea
        return "It got stuck: give it an idea or a directive, and start it again."
    return ENDINGS.get(run.stopped, "It failed.")


def _still_wanted(run: RunRecord, config: Config) -> bool:
    """False for a workflow that has left the config, and for a comparison, whose caller saw how it ended."""
    if run.kind not in SPECS:
        return run.kind != "compare"
    return run.workflow in config.workflows or "kind" in run.options or run.kind == "chain"


def _is_told_by_proposal(store: Store, run: RunRecord) -> bool:
    """True for a revision whose proposal shows how it ended, or has been dealt with since."""
    if run.kind != "revision" or run.active or not (proposal := store.proposals.get(run.event["proposal"])):
        return False
    return proposal.status != ProposalStatus.PENDING or ("approve" in run.event and proposal.patch.is_worse)


def _problem(jumar: Connection, problem: Problem) -> Item:
    """A dismissal holds until the file is next saved, so a fault that comes back is told again."""
    path = jumar.root / problem.source
    saved = path.stat().st_mtime if path.is_file() else None
    return Item(
        id=_id(f"{problem.text}{saved}"),
        need=Need.PROBLEM,
        state="problem",
        text=problem.text,
        time=saved,
        source=problem.source,
        line=problem.line,
    )


def _id(text: str) -> str:
    return f"n{digest(text)[:9]}"
