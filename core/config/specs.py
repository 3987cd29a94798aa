"""Agents, triggers, and the settings that every workflow has."""

from collections.abc import Iterable
from datetime import UTC, datetime, tzinfo
from typing import Annotated, ClassVar, Literal, get_args
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from cronsim import CronSim, CronSimError
from msgspec import Meta, Struct
from tzlocal import get_localzone

from jumar.core.text.units import DAY, Duration

Count = Annotated[int, Meta(ge=1)]
Amount = Annotated[float, Meta(ge=0)]
Share = Annotated[float, Meta(ge=0, le=1)]
Text = Annotated[str, Meta(min_length=1)]
Names = tuple[str, ...]  # one string in jumar.toml stands for a list of one

AgentKind = Literal["claude", "codex", "gemini", "opencode", "tune", "model", "command"]
FLOOR = 0.6  # the score under which a run counts as low, by default; a judgement
BUILT_IN_AGENTS = tuple(kind for kind in get_args(AgentKind) if kind not in ("model", "command"))


def is_command_line(agent: str) -> bool:
    """Whether a workflow gives its agent as a command, rather than by name."""
    return " " in agent or "/" in agent


class Price(Struct, frozen=True):
    """Dollars per million tokens."""

    input: Amount
    output: Amount
    cached: Amount | None = None


class AgentSpec(Struct, frozen=True, kw_only=True):
    use: AgentKind = "command"
    model: str = ""
    command: str = ""
    base_url: str = ""
    api_key_env: str = ""
    args: Names = ()
    max_tokens: Count | None = None
    temperature: Amount | None = None
    price: Price | None = None

    def __post_init__(self) -> None:
        if (self.use == "command") != bool(self.command):
            raise ValueError("an agent needs either `use` or `command`")
        if self.use == "model" and not self.model:
            raise ValueError('use = "model" needs `model`, the name that its server knows')


class Trigger(Struct, frozen=True, kw_only=True):
    every: Duration | None = None
    cron: str = ""
    zone: str = ""
    changed: str = ""
    debounce: Duration = Duration(0.5)
    after: str = ""
    when: Literal["any", "success", "failure"] = "any"

    def __post_init__(self) -> None:
        if sum(map(bool, (self.every, self.cron, self.changed, self.after))) != 1:
            raise ValueError("a trigger has exactly one of `every`, `cron`, `changed` and `after`")
        if self.cron:
            self._slot(0, _zone(self.zone) if self.zone else UTC)

    def next_slot(self, after: float) -> float:
        """The first time of this cron line that is later than `after`."""
        return self._slot(after, _zone(self.zone) if self.zone else get_localzone())

    def _slot(self, after: float, zone: tzinfo) -> float:
        try:
            slots = (slot.timestamp() for slot in CronSim(self.cron, datetime.fromtimestamp(after, zone)))
            return next(slot for slot in slots if slot > after)
        except (CronSimError, StopIteration) as error:
            raise ValueError(
                f"the cron line {self.cron!r} is wrong ({str(error) or 'it never fires'})"
            ) from None


def _zone(name: str) -> tzinfo:
    try:
        return ZoneInfo(name)
    except (ZoneInfoNotFoundError, ValueError, OSError):
        raise ValueError(f'{name!r} is not a time zone such as "Europe/Paris"') from None


class Settings(Struct, frozen=True, kw_only=True):
    timeout: Duration = Duration(900)
    max_concurrent: Count = 1
    budget_usd: Amount = 10
    daily_budget_usd: Amount = 50
    budget_tokens: Count = 5_000_000
    daily_budget_tokens: Count = 25_000_000
    sandbox: bool | Literal["bubblewrap", "landlock", "sandbox-runtime"] = True
    readable: Names = ()
    writable: Names = ()
    hidden: Names = ()
    pass_env: Names = ()
    protect: Names = ()
    editable: Names = ()
    link: Names | None = None
    setup: str = ""
    cluster: str = ""
    notify: str = ""
    land: Literal["here", "branch", "pr"] = "here"
    retention: Duration = Duration(30 * DAY)


class WorkflowSpec(Settings, frozen=True, kw_only=True):
    self_starting: ClassVar[bool] = False  # whether its kind is asked when it is due

    kind: str
    on: tuple[Trigger, ...] = ()
    approval: bool = False
    program: str | bool = True
    web: bool = False
    build: str = ""
    cache: Names = ()
    resources: dict[str, Amount] = {}

    @property
    def triggers(self) -> tuple[Trigger, ...]:
        return self.on

    @property
    def program_file(self) -> str | None:
        return "program.md" if self.program is True else self.program or None

    @property
    def landing_check(self) -> str | None:
        """The command that must pass before its patches land, where that may change after they were made."""
        return None

    @property
    def floors(self) -> dict[str, float]:
        """The scores under which it counts the runs of other workflows as low."""
        return {}

    def agents(self) -> Iterable[str]:
        """The agents that it names."""
        named: str | Names = getattr(self, "agent", "")
        return named if isinstance(named, tuple) else filter(None, [named])

    def workflows(self) -> Iterable[str]:
        """The other workflows that it names, apart from its triggers."""
        return ()


class MonitorSpec(WorkflowSpec, frozen=True, kw_only=True):
    """A workflow that watches the runs of another, and goes by that one's program unless it names its own."""

    of: Text
    agent: Text
    window: Duration = Duration(30 * DAY)

    def workflows(self) -> Iterable[str]:
        return [self.of]


class ChainSpec(WorkflowSpec, frozen=True, kw_only=True):
    steps: Annotated[Names, Meta(min_length=1)]
    pass_output: bool = False

    def workflows(self) -> Iterable[str]:
        return self.steps
