"""The fixtures of a workflow: curated and harvested, and for an arena split into open and sealed."""

from collections.abc import Sequence
from pathlib import Path

from msgspec import Struct

from jumar.core.errors import InputError
from jumar.core.interchange.fixtures import Fixture, parse_fixtures
from jumar.core.search.spec import FixtureSpec, Scorer
from jumar.core.store.facts import Key
from jumar.core.store.runs import RunStatus
from jumar.core.store.store import Store
from jumar.core.text import digest, read_text
from jumar.core.text.units import count

SEALED = Key("sealed", dict[str, bool])  # the side of each input that an arena has placed
HARVEST = 1000  # the latest runs


class Cases(Struct, frozen=True):
    fixtures: list[Fixture]  # in an order that is as good as random, and stays
    harvested: int = 0
    unscorable: int = 0  # harvested inputs, which have no expected answer to compare with

    def describe(self) -> str:
        text = count(len(self.fixtures), "fixture")
        if self.harvested:
            text += f" ({self.harvested} harvested)"
        if self.unscorable:
            left_out = count(self.unscorable, "harvested input")
            text += f", leaving out {left_out} that only a judge or a command could score"
        return text


def gather(root: Path, store: Store, spec: FixtureSpec, of: Sequence[str]) -> Cases:
    curated = []
    if spec.fixtures:
        curated = parse_fixtures(read_text(root / spec.fixtures), spec.fixtures, spec.input, spec.expected)
    compares = not isinstance(spec.score, Scorer)
    blank = [fixture for fixture in curated if not fixture.expected.strip()]
    if compares and blank and (spec.score == "contains" or blank == curated):
        raise InputError(
            f'{spec.fixtures} has {count(len(blank), "row")} with no expected answer, which score = "{spec.score}" '
            "needs: fill them in, or score with a judge or a command."
        )
    if compares:  # rows that differ only in columns which nothing reads would count one case twice
        curated = list({(each.input, each.expected, *each.event.items()): each for each in curated}.values())
    known = {_key(fixture) for fixture in curated}
    ended = (RunStatus.FINISHED, RunStatus.FAILED)
    harvested = {}
    for run in store.runs.find(workflow=tuple(of), status=ended, newest=True, limit=HARVEST):
        fixture = Fixture.of_run(store.runs.input(run.id), run.event)
        if fixture.input.strip() and _key(fixture) not in known:
            harvested[_key(fixture)] = fixture
    usable = [] if compares else list(harvested.values())
    return Cases(
        sorted(curated + usable, key=lambda each: each.id), len(usable), len(harvested) - len(usable)
    )


def split(
    sides: dict[str, bool], share: float, fixtures: Sequence[Fixture]
) -> tuple[list[Fixture], list[Fixture]]:
    """The open ones and the sealed ones. `sides` says which inputs are sealed already, and gains the new ones."""
    keys = {fixture: _key(fixture) for fixture in fixtures}
    placed = [sides[key] for key in set(keys.values()) if key in sides]
    total, sealed = len(placed), sum(placed)
    for key in sorted(set(keys.values()) - sides.keys()):
        total += 1
        sides[key] = sealed < round(share * total)
        sealed += sides[key]
    return [each for each in keys if not sides[keys[each]]], [each for each in keys if sides[keys[each]]]


def _key(fixture: Fixture) -> str:
    """Equal for inputs that differ only in case and spacing."""
    return digest(" ".join(fixture.input.casefold().split()))
