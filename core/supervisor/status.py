"""A project at a glance."""

from msgspec import Struct
from msgspec.structs import replace

from jumar.core.config.parser import Config
from jumar.core.engine.ipc import is_held
from jumar.core.engine.slots import SLOT, key_of
from jumar.core.run.grants import Grant
from jumar.core.run.trust import consent_of, trust_of
from jumar.core.store.attempts import ENDED
from jumar.core.store.pauses import pauses
from jumar.core.store.proposals import ProposalStatus
from jumar.core.store.runs import ACTIVE, Activity, RunRecord
from jumar.core.store.spend import Spend
from jumar.core.store.store import Store
from jumar.core.supervisor.attention import Item, Need, attention_of
from jumar.core.supervisor.connection import Connection
from jumar.core.supervisor.problems import problems_of
from jumar.core.supervisor.progress import RunProgress, run_progress
from jumar.core.workflows.optimize.report import progress_of


class EngineInfo(Struct, frozen=True):
    pid: int
    triggers: bool  # whether schedules and file triggers are firing


class Status(Struct, frozen=True):
    project: str
    engine: EngineInfo | None
    runs: list[RunRecord]  # those that are queued, running or waiting
    activities: list[Activity]
    progress: dict[str, RunProgress]  # of the runs that have started, by id
    pending: int
    holds: dict[str, str]  # paused or stopped, by workflow; "" is the whole project
    attention: list[Item]  # all that needs the operator
    problems: list[str]
    today: Spend
    daily_budget_usd: float
    next_triggers: dict[str, float]  # by workflow, soonest first
    trusted: bool
    withheld: list[Grant]  # what the config asks for, and does not get until it is trusted


def with_figures(store: Store, run: RunRecord) -> RunRecord:
    """A search that is under way, with its figures so far in the place of those that it will end with."""
    if not run.active or run.kind != "optimize":
        return run
    progress = progress_of(store, run)
    attempts = store.attempts.count(run_id=run.id, status=ENDED) - bool(progress)  # the baseline is none
    figures = {"attempts": attempts, "kept": 0, "branch": f"jumar/{run.workflow}"}
    levels = {"baseline": progress.baseline, "best": progress.best, "kept": progress.kept} if progress else {}
    return replace(run, summary=run.summary | figures | levels)


def status_of(jumar: Connection) -> Status:
    store, config, pid = jumar.store, jumar.config_in_force(), jumar.engine.pid
    trust = trust_of(jumar.root, config, consent_of(jumar.root, store, config))
    active = store.runs.find(status=ACTIVE)
    armed = trust.trusted and (jumar.engine.armed or is_held(jumar.engine.channel.triggers_lock))
    attention = attention_of(jumar, config, trust, problems_of(jumar, config, trust))
    return Status(
        project=str(jumar.root),
        engine=EngineInfo(pid, armed) if pid else None,
        runs=[with_figures(store, run) for run in active],
        activities=store.activities.find() if pid else [],
        progress={run.id: run_progress(store, config, run) for run in active if run.started},
        pending=store.proposals.count(status=ProposalStatus.PENDING),
        holds=pauses(store),
        attention=attention,
        problems=[item.text for item in attention if item.need == Need.PROBLEM],
        today=store.calls.of_day(store.now()),
        daily_budget_usd=config.settings.daily_budget_usd,
        next_triggers=_next_triggers(store, config) if pid and armed else {},
        trusted=trust.trusted,
        withheld=trust.withheld,
    )


def _next_triggers(store: Store, config: Config) -> dict[str, float]:
    slots = [
        (slot.time, name)
        for name, spec in config.workflows.items()
        for trigger in spec.triggers
        if (trigger.every or trigger.cron) and (slot := store.fact(SLOT.of(key_of(name, trigger))))
    ]
    soonest: dict[str, float] = {}
    for time, name in sorted(slots):
        soonest.setdefault(name, time)
    return soonest
