"""The report of an arena: its leaderboard, and the Pareto frontier of quality against cost."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from msgspec import Struct

from jumar.core.config.parser import Config
from jumar.core.errors import InputError
from jumar.core.gate.patches import live_text
from jumar.core.store.arena import LIVING, Variant, Variants, on_frontier
from jumar.core.store.store import Store
from jumar.core.text import one_line
from jumar.core.text.document import Block, Chart, Heading, Lines, Report, Table
from jumar.core.text.inline import Inline, Span, Tone, quiet, signed
from jumar.core.text.plot import Plot
from jumar.core.text.units import count, per_thousand, percent, stamp
from jumar.core.workflows.arena.sections import joined
from jumar.core.workflows.arena.spec import ArenaSpec
from jumar.core.workspace.project import Project

RETIRED_SHOWN = 10
IN_USE, FRONTIER, BEHIND = Span("◆", Tone.ACCENT), Span("●", Tone.GOOD), quiet("○")
LEGEND: Inline = [IN_USE, " in use  ", FRONTIER, " frontier  ", BEHIND, " behind it"]
COLUMNS = (
    "variant",
    "quality",
    "answers",
    "tokens",
    "change",
    "status",
    "frontier",
    "sealed",
    "per 1,000",
    "parent",
)


class Entrant(Struct, frozen=True):
    variant: Variant
    frontier: bool
    in_use: bool  # it is what the prompt file holds
    lineage: tuple[str, ...]  # ids, from the operator's text down to its own


def arenas(config: Config) -> list[str]:
    return [name for name, spec in config.workflows.items() if isinstance(spec, ArenaSpec)]


def leaderboard(project: Project, store: Store, config: Config, name: str, everything: bool) -> Report:
    entrants = _entrants(project, store, config, name)
    living = sum(each.variant.status in LIVING for each in entrants)
    shown = entrants if everything else entrants[: living + RETIRED_SHOWN]
    frontier = [each.variant.id for each in entrants if each.frontier]
    return Report(
        f"Leaderboard: {name}",
        list(_blocks(entrants, shown)) if entrants else [],
        f"There are no variants yet.\n`jumar run {name}` breeds them.",
        data={"workflow": name, "variants": list(map(_as_json, entrants)), "frontier": frontier},
    )


def _entrants(project: Project, store: Store, config: Config, name: str) -> list[Entrant]:
    """The variants, best first: the champion, the other survivors, the retired and the refused."""
    variants = {each.id: each for each in Variants(store.db).find(workflow=name)}
    spec = config.workflows.get(name)
    if not variants and not isinstance(spec, ArenaSpec):
        kind, others = (
            config.workflow(name).kind,
            ", ".join(arenas(config)) or "`jumar init arena` writes one",
        )
        raise InputError(f"{name} is of kind {kind}, and only an arena has variants ({others}).")
    text = joined(spec.paths, partial(live_text, project)) if isinstance(spec, ArenaSpec) else None
    living = [each for each in variants.values() if each.status in LIVING and each.quality is not None]
    lineages: dict[str, tuple[str, ...]] = {}
    for each in variants.values():  # a parent is stored before its children
        lineages[each.id] = (*lineages.get(each.parents[0] if each.parents else "", ()), each.id)
    return [
        Entrant(
            each,
            each in living and on_frontier(each, living),
            each.text == text,
            lineages[each.id],
        )
        for each in sorted(variants.values(), key=lambda each: each.rank)
    ]


def _blocks(entrants: list[Entrant], shown: list[Entrant]) -> Iterator[Block]:
    yield Table(COLUMNS, list(map(_row, shown)), "<>>>*<<>><")
    if hidden := len(entrants) - len(shown):
        yield Lines([f"… and {hidden} more, which --all lists."])
    if scored := [each for each in entrants if each.variant.quality is not None]:
        yield Chart("Quality against cost", partial(_frontier, scored), LEGEND)
    best = entrants[0].variant
    lines: list[Inline] = [f"Its line of descent: {' > '.join(entrants[0].lineage)}"]
    if sealed := best.sealed:
        test = sealed.comparison
        lines.append(
            f"On {count(test.n, 'sealed fixture')}: {sealed.old.quality:.0%} → {sealed.new.quality:.0%}, "
            f"interval {test.low:+.0%} to {test.high:+.0%}: {test.verdict}."
        )
    yield Heading(f"The prompt of {best.id}")
    yield Lines([*lines, *([quiet("│ "), text] for text in best.text.splitlines())])


def _row(entrant: Entrant) -> list[Inline]:
    variant = entrant.variant
    status = f"{variant.status}, in use" if entrant.in_use else variant.status
    return [
        signed(_mark(entrant), variant.id),
        percent(variant.quality, 1),
        str(variant.answers),
        str(variant.tokens),
        one_line(variant.description, 60) or "as written",
        status if variant.status in LIVING else quiet(status),
        "yes" if entrant.frontier else "",
        percent(variant.sealed.new.quality, 1) if variant.sealed and variant.sealed.gains else "",
        per_thousand(variant.cost_usd),
        quiet(variant.parents[0] if variant.parents else ""),
    ]


def _mark(entrant: Entrant) -> Span:
    return IN_USE if entrant.in_use else FRONTIER if entrant.frontier else BEHIND


def _frontier(entrants: list[Entrant], width: int, height: int) -> list[list[Span]]:
    """Quality against cost. The cost is in tokens, unless the price of every variant is known."""
    priced = all(each.variant.cost_usd for each in entrants)
    points = [
        ((priced and s.variant.cost_usd) or s.variant.tokens, s.variant.quality or 0, s) for s in entrants
    ]
    cheapest, dearest = min(cost for cost, _, _ in points), max(cost for cost, _, _ in points)
    qualities = [100 * quality for _, quality, _ in points]
    plot = Plot(min(qualities), max(qualities), width, height - 1, "{:.0f}%".format)
    placed = [
        (plot.x((cost - cheapest) / (dearest - cheapest or 1)), 100 * quality, s)
        for cost, quality, s in points
    ]
    plot.steps(
        [max((q for at, q, s in placed if s.frontier and at <= x), default=None) for x in range(plot.width)],
        Tone.GOOD,
    )
    for x, quality, entrant in sorted(placed, key=lambda point: (point[2].in_use, point[2].frontier)):
        plot.put(x, plot.y(quality), _mark(entrant))
    if priced:
        return plot.rows(per_thousand(cheapest), f"{per_thousand(dearest)} for 1,000 answers")
    return plot.rows(f"{cheapest:.0f}", f"{dearest:.0f} tokens")


def _as_json(entrant: Entrant) -> dict[str, Any]:
    variant = entrant.variant
    names = (
        "id status reason description targets parents quality answers tokens cost_usd run_id proposal text"
    )
    sealed = variant.sealed and {
        "old": variant.sealed.old,
        "new": variant.sealed.new,
        "test": variant.sealed.comparison,
    }
    shape = {name: getattr(variant, name) for name in names.split()}
    places = {"frontier": entrant.frontier, "in_use": entrant.in_use, "lineage": entrant.lineage}
    return shape | places | {"sealed": sealed, "created": stamp(variant.created)}
