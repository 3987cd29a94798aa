"""What arenas and cost loops have found, and what the project spends."""

from typing import TYPE_CHECKING, Any

import click

from jumar.core.text import one_line
from jumar.core.text.units import dollars, span
from jumar.tui.cli.common import command, emit, stamp, supervisor, table

if TYPE_CHECKING:
    from jumar.core.supervisor.arena import Efficiency, Standing

RETIRED_SHOWN = 10


@command("leaderboard")
@click.argument("name")
@click.option("--all", "everything", is_flag=True, help="List every retired and refused variant.")
def leaderboard(name: str, everything: bool) -> None:
    """An arena's variants: quality, cost, lineage and the frontier."""
    from jumar.core.store.arena import LIVING

    standings = supervisor().arena.leaderboard(name)
    living = sum(each.variant.status in LIVING for each in standings)
    shown = standings if everything else standings[: living + RETIRED_SHOWN]
    rows = [
        (
            variant.id,
            variant.status + ", in use" * each.in_use,
            _percent(variant.quality),
            variant.answers,
            _percent(variant.sealed.new.quality if variant.sealed and variant.sealed.gains else None),
            variant.tokens,
            dollars(variant.cost_usd),
            "yes" * each.frontier,
            variant.parents[0] if variant.parents else "",
            one_line(variant.description, 60),
        )
        for each in shown
        for variant in [each.variant]
    ]
    columns = "variant status quality answers sealed tokens cost frontier parent change"
    text = table(columns.split(), rows, f"There are no variants yet: `jumar run {name}` breeds them.")
    if hidden := len(standings) - len(shown):
        text += f"\n… and {hidden} more, which --all lists."
    if standings:
        text += f"\n\nThe line of descent of the first: {' > '.join(standings[0].lineage)}"
    frontier = [each.variant.id for each in standings if each.frontier]
    emit({"workflow": name, "variants": list(map(_shape, standings)), "frontier": frontier}, text)


@command("model-matrix")
def model_matrix() -> None:
    """For each task, the agents that were probed, and the best of them."""
    matrix = supervisor().arena.model_matrix()
    rows = [
        (
            task.task,
            row.agent,
            _percent(row.quality),
            dollars(row.cost_usd),
            row.fixtures,
            "" if row.low is None or row.high is None else f"{row.low * 100:+.1f} to {row.high * 100:+.1f}",
            row.verdict + f" (about {row.needed} more)" * bool(row.needed),
            ", ".join(["best"] * (row.agent == task.best) + ["in use"] * (row.agent == task.agent)),
        )
        for task in matrix
        for row in task.models
    ]
    columns = ("task", "agent", "quality", "cost", "fixtures", "points", "verdict", "")
    emit(
        {"tasks": matrix},
        table(columns, rows, "Nothing has been probed yet: `jumar init cost` sets that up."),
    )


@command("efficiency")
def efficiency() -> None:
    """Spend by workflow and per kept change, and what cheaper models save."""
    found = supervisor().arena.efficiency()
    emit(found, lambda: _efficiency(found))


def _efficiency(found: "Efficiency") -> str:
    spend = [
        (
            each.workflow,
            each.calls,
            f"{each.tokens:,}",
            span(each.seconds),
            dollars(each.cost_usd),
            each.kept,
            dollars(each.cost_per_kept_usd) if each.kept else "",
        )
        for each in found.workflows
    ]
    if not spend:
        return "No agent has been called yet."
    savings = [
        (
            each.task,
            f"{each.own} > {each.candidate}",
            each.status,
            dollars(each.per_call_usd),
            each.calls,
            dollars(each.usd),
        )
        for each in found.savings
    ]
    parts = [
        table(("workflow", "calls", "tokens", "time", "cost", "kept", "per kept"), spend),
        f"Spent: {dollars(found.cost_usd)}.",
        table(("task", "change", "status", "per call", "calls", "saving"), savings),
    ]
    if savings or found.probing_usd != 0:
        parts.append(
            f"Saved: {dollars(found.realized_usd)}. Probing: {dollars(found.probing_usd)}. "
            f"Net: {dollars(found.net_usd)}. Proposed: {dollars(found.proposed_usd)} a month."
        )
    return "\n\n".join(filter(None, parts))


def _shape(standing: "Standing") -> dict[str, Any]:
    variant = standing.variant
    names = (
        "id status reason description targets parents quality answers tokens cost_usd run_id proposal text"
    )
    sealed = variant.sealed and {
        "old": variant.sealed.old,
        "new": variant.sealed.new,
        "test": variant.sealed.comparison,
    }
    shape = {name: getattr(variant, name) for name in names.split()}
    places = {"frontier": standing.frontier, "in_use": standing.in_use, "lineage": standing.lineage}
    return shape | places | {"sealed": sealed, "created": stamp(variant.created)}


def _percent(share: float | None) -> str:
    return "" if share is None else f"{share:.1%}"
