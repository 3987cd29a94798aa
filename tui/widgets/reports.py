"""The results of the arena, the cost loop and the review loop, laid out for reading."""

from collections.abc import Iterator, Sequence
from functools import cache, partial

from msgspec import Struct
from rich.text import Text

from jumar.core.errors import JumarError
from jumar.core.store.proposals import ProposalStatus
from jumar.core.supervisor.arena import Efficiency, Standing, TaskModels
from jumar.core.supervisor.views import Views
from jumar.core.text import one_line
from jumar.core.text.units import count, dollars, span
from jumar.core.workflows.review.report import Estimate, Report
from jumar.tui.widgets.charts import Plot, meter
from jumar.tui.widgets.documents import Line
from jumar.tui.widgets.marks import ago, badge
from jumar.tui.widgets.panel import Picture
from jumar.tui.widgets.text import BAD, BLANK, GOOD, KEY, QUIET, WAITS, Part, columns, joined, line

IN_USE, FRONTIER, BEHIND = ("◆", KEY), ("●", GOOD), ("○", QUIET)
LEGEND = joined("  ", [line(IN_USE, " in use"), line(FRONTIER, " frontier"), line(BEHIND, " behind it")])
NO_COST = "No cheaper model has been tried.\n`jumar init cost` sets up the cost loop."
NO_REVIEW = "No prompt is being routed.\n`jumar init review` sets up the review loop."


class ExperimentSection(Struct, frozen=True):
    title: str
    aside: str
    lines: list[Line]
    empty: str = ""
    picture: Picture | None = None


def sections(views: Views) -> list[ExperimentSection]:
    arena, review = views.jumar.arena, views.jumar.review
    boards = [_leaderboard(name, arena.leaderboard(name)) for name in arena.names()]
    try:
        reports, trouble = review.reports(), []
    except JumarError as error:
        reports, trouble = [], [line((str(error), BAD))]
    tests = sum(bool(track.experiment) for report in reports for track in report.tracks)
    friction = sum(len(report.friction) for report in reports)
    matrix, backlog = arena.model_matrix(), review.backlog()
    shadow = views.store.proposals.find(status=ProposalStatus.SHADOW, newest=True, limit=200)
    shadow = [each for each in shadow if each.id not in {item.id for item in backlog}]
    items = [(badge(i.state), i.title, (i.measure, QUIET), (ago(i.created), QUIET)) for i in backlog[::-1]]
    findings: list[Line] = [
        each
        for p in shadow
        for each in (
            line(badge(p.status), (f"  {p.title}", "bold"), (f"  {p.workflow}", QUIET)),
            p.body,
            BLANK,
        )
    ]
    return [
        *(
            boards
            or [
                ExperimentSection(
                    "Leaderboard", "", [], "No workflow is an arena.\n`jumar init arena` sets one up."
                )
            ]
        ),
        ExperimentSection(
            "A/B tests", _some(tests), [*trouble, *(each for r in reports for each in _tests(r))], NO_REVIEW
        ),
        ExperimentSection(
            "Model matrix", _some(len(matrix)), [each for task in matrix for each in _models(task)], NO_COST
        ),
        ExperimentSection("Spend", "", list(_spend(arena.efficiency())), "No agent has been called yet."),
        ExperimentSection(
            "Friction",
            _some(friction),
            [each for r in reports for each in _friction(r)],
            "No run has reported friction.",
        ),
        ExperimentSection(
            "Backlog",
            _some(sum(i.state == "open" for i in backlog)),
            _table(("", "recommendation", "measure", ""), items, "<*<>"),
            "A review leaves here what it recommends without a patch.",
        ),
        ExperimentSection(
            "Shadow findings",
            _some(len(shadow)),
            findings,
            "A loop that is not `live` leaves here what it would propose.",
        ),
    ]


def headline(efficiency: Efficiency, width: int, height: int) -> list[Text]:
    net = efficiency.net_usd
    figure = line((dollars(net), f"bold {GOOD}" if net else "bold"), " saved, net")
    if net and net < 0:
        figure = line((dollars(-net), f"bold {WAITS}"), " still to earn back")
    facts = [
        (efficiency.realized_usd, "realized"),
        (efficiency.probing_usd, "on probing"),
        (efficiency.proposed_usd, "a month proposed"),
    ]
    return [
        joined((" · ", QUIET), [figure, *(line(dollars(usd), (f" {what}", QUIET)) for usd, what in facts)])
    ]


def _some(amount: int) -> str:
    return str(amount or "")


def _share(value: float | None) -> str:
    return "-" if value is None else f"{value:.0%}"


def _thousand(usd: float | None) -> str:
    return dollars(None if usd is None else 1000 * usd)


def _table(head: Sequence[str], rows: Sequence[Sequence[Part]], align: str) -> list[Line]:
    return (
        [cache(partial(columns, [[(name, QUIET) for name in head], *rows], align if "*" in align else align))]
        if rows
        else []
    )


def _leaderboard(name: str, standings: list[Standing]) -> ExperimentSection:
    rows = [
        (
            line(_mark(each), f" {each.variant.id[:7]}"),
            line(_share(each.variant.quality), (f" of {each.variant.answers:<3}", QUIET)),
            str(each.variant.tokens),
            each.variant.description or "as written",
            (each.variant.status, "" if each.variant.status in ("champion", "alive") else QUIET),
            _thousand(each.variant.cost_usd),
            (each.lineage[-2][:7] if len(each.lineage) > 1 else "", QUIET),
        )
        for each in standings
    ]
    lines = _table(
        ("variant", "quality", "tokens", "change", "status", "1,000 answers", "parent"), rows, "<>>*<><"
    )
    for best in (each.variant for each in standings[:1]):
        lines += [BLANK, line((f"The prompt of {best.id[:7]}", "bold"))]
        if duel := best.sealed:
            test = duel.comparison
            lines.append(
                f"On {count(test.n, 'sealed fixture')}: {duel.old.quality:.0%} → {duel.new.quality:.0%}, "
                f"interval {test.low:+.0%} to {test.high:+.0%}: {test.verdict}."
            )
        lines += [line(("│ ", QUIET), text) for text in best.text.splitlines()]
    scored = [each for each in standings if each.variant.quality is not None]
    picture = partial(_frontier, scored) if scored else None
    return ExperimentSection(
        f"Leaderboard: {name}", "", lines, f"`{name}` has not run yet.\nStart it on page `1`.", picture
    )


def _mark(standing: Standing) -> tuple[str, str]:
    return IN_USE if standing.in_use else FRONTIER if standing.frontier else BEHIND


def _frontier(standings: list[Standing], width: int, height: int) -> list[Text]:
    """Cost is in tokens, unless the price of every variant is known."""
    priced = all(each.variant.cost_usd for each in standings)
    points = [
        ((priced and s.variant.cost_usd) or s.variant.tokens, s.variant.quality or 0, s) for s in standings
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
        GOOD,
    )
    for x, quality, standing in sorted(placed, key=lambda point: (point[2].in_use, point[2].frontier)):
        plot.put(x, plot.y(quality), _mark(standing))
    if priced:
        return [*plot.rows(), plot.axis(_thousand(cheapest), f"{_thousand(dearest)} for 1,000 answers")]
    return [*plot.rows(), plot.axis(f"{cheapest:.0f}", f"{dearest:.0f} tokens")]


def _estimate(estimate: Estimate | None) -> Part:
    if not estimate:
        return ("-", QUIET)
    return line(_share(estimate.value), (f" {estimate.low:.0%}–{_share(estimate.high)}", QUIET))


def _tests(report: Report) -> Iterator[Line]:
    due = f", {report.toward_review} of {report.every_runs} toward a review" if report.every_runs else ""
    yield line(
        (f"{report.routing}: {count(report.tickets, 'ticket')}, {report.unreported} unreported{due}", QUIET)
    )
    yield from (line((f"! {warning}", WAITS)) for warning in report.warnings)
    for track in report.tracks:
        test = track.experiment
        shares = f"  {_share(track.drawn_share)} of the runs, {_share(track.spend_share)} of the spend"
        yield from (
            BLANK,
            line(
                (track.track, "bold"), "  ", badge(test.verdict) if test else "no candidate", (shares, QUIET)
            ),
        )
        rows = [
            (
                each.version,
                (each.role, QUIET),
                str(each.runs),
                _estimate(each.success),
                meter(each.success.value, 12, "blue") if each.success else "",
                _share(each.integrity.value if each.integrity else None),
                _share(each.rework.value if each.rework else None),
                dollars(each.cost_usd.value if each.cost_usd else None),
            )
            for each in track.versions
        ]
        yield from _table(
            ("version", "", "runs", "success", "", "incidents", "rework", "a run"), rows, "*<><<>>>"
        )
        if test:
            yield from (BLANK, line(test.text))


def _models(task: TaskModels) -> Iterator[Line]:
    yield line((task.task, "bold"), (f"  runs on {task.agent}", QUIET), (f"  best: {task.best}", GOOD))
    rows = [
        (
            line(
                IN_USE if row.agent == task.agent else FRONTIER if row.agent == task.best else BEHIND,
                f" {row.agent}",
            ),
            _share(row.quality),
            _thousand(row.cost_usd),
            row.verdict + (f", {row.needed} more" if row.needed else ""),
            "" if row.low is None or row.high is None else f"{row.low:+.0%} to {row.high:+.0%}",
            str(row.fixtures),
        )
        for row in task.models
    ]
    yield from (
        *_table(("agent", "quality", "1,000 answers", "verdict", "interval", "fixtures"), rows, "<>>*>>"),
        BLANK,
    )


def _spend(efficiency: Efficiency) -> Iterator[Line]:
    rows = [
        (
            w.workflow,
            dollars(w.cost_usd),
            f"{w.calls:,}",
            f"{w.tokens:,}",
            span(w.seconds),
            str(w.kept or ""),
            dollars(w.cost_per_kept_usd) if w.kept else "",
        )
        for w in efficiency.workflows
    ]
    yield from _table(("workflow", "cost", "calls", "tokens", "time", "kept", "a keep"), rows, "*>>>>>>")
    savings = [
        (badge(s.status), f"{s.task}: {s.own} → {s.candidate}", dollars(s.usd), _thousand(s.per_call_usd))
        for s in efficiency.savings
    ]
    if savings:
        yield from (BLANK, *_table(("", "cheaper model", "saves", "on 1,000 calls"), savings, "<*>>"))


def _friction(report: Report) -> Iterator[Line]:
    for each in report.friction:
        rate = f"  {each.reports} of the {count(each.readers, 'run')} that read it, {each.low:.0%}–{each.high:.0%}"
        yield line(meter(each.rate, 10, WAITS), "  ", (each.file, "bold"), (rate, QUIET))
        yield from (line("  • ", one_line(note, 400)) for note in each.notes)
        yield BLANK
