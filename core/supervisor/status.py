"""A project at a glance."""

from msgspec import Struct

from jumar.core.config.parser import FILE
from jumar.core.engine.ipc import is_held
from jumar.core.engine.slots import SLOT, key_of
from jumar.core.errors import InputError
from jumar.core.run.config_cache import last_good_config
from jumar.core.run.grants import Grant
from jumar.core.store.facts import PROBLEM
from jumar.core.store.pauses import pauses
from jumar.core.store.proposals import ProposalStatus
from jumar.core.store.runs import ACTIVE, Activity, RunRecord
from jumar.core.store.spend import Spend
from jumar.core.supervisor.connection import Connection
from jumar.core.workflows import SPECS


class EngineInfo(Struct, frozen=True):
    pid: int
    triggers: bool  # whether schedules and file triggers are firing


class Status(Struct, frozen=True):
    project: str
    engine: EngineInfo | None
    runs: list[RunRecord]  # those that are queued, running or waiting
    activities: list[Activity]
    pending: int
    holds: dict[str, str]  # paused or stopped, by workflow; "" is the whole project
    problems: list[str]
    today: Spend
    daily_budget_usd: float
    next_triggers: dict[str, float]  # by workflow, soonest first
    trusted: bool
    withheld: list[Grant]  # what the config asks for, and does not get until it is trusted


def status_of(jumar: Connection) -> Status:
    store = jumar.store
    problems = store.facts(PROBLEM)
    try:
        config = jumar.config()
        problems.pop(FILE, None)
    except InputError as error:
        problems[FILE], config = str(error), last_good_config(store, SPECS)
    pid, trust = jumar.engine.pid, jumar.trust_status()
    armed = trust.trusted and (jumar.engine.armed or is_held(jumar.engine.channel.triggers_lock))
    engine = EngineInfo(pid, armed) if pid else None
    slots = [
        (slot.time, name)
        for name, spec in config.workflows.items()
        for trigger in spec.triggers
        if engine and engine.triggers and (trigger.every or trigger.cron)
        if (slot := store.fact(SLOT.of(key_of(name, trigger))))
    ]
    soonest: dict[str, float] = {}
    for time, name in sorted(slots):
        soonest.setdefault(name, time)
    return Status(
        project=str(jumar.root),
        engine=engine,
        runs=store.runs.find(status=ACTIVE),
        activities=store.activities.find() if engine else [],
        pending=store.proposals.count(status=ProposalStatus.PENDING),
        holds=pauses(store),
        problems=list(problems.values()),
        today=store.calls.of_day(store.now()),
        daily_budget_usd=config.settings.daily_budget_usd,
        next_triggers=soonest,
        trusted=trust.trusted,
        withheld=trust.withheld,
    )
