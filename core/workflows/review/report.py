"""The review loop's measurements as reports, for the operator and for the review's agent."""

from collections.abc import Iterator, Sequence

from msgspec.structs import asdict

from jumar.core.text import one_line
from jumar.core.text.document import Block, Heading, Lines, Report, Table, as_text
from jumar.core.text.inline import Inline, Ornament, Span, Tone, badge, meter, quiet, sign, signed
from jumar.core.text.units import count, dated, dollars
from jumar.core.workflows.review.backlog import BacklogItem
from jumar.core.workflows.review.stats import Average, FileFriction, RoutingStats, TrackStats, VersionStats

TESTS = "A/B tests"
FILES = 10  # with friction, that a summary lists


def describe(report: RoutingStats) -> str:
    return as_text(_summary(report))


def measurements(stats: Sequence[RoutingStats], items: Sequence[BacklogItem]) -> Report:
    blocks = [block for each in stats for block in _summary(each)]
    if rows := [(item.id, item.measure, item.title) for item in items if item.state == "open"]:
        blocks.append(Table(("backlog", "measure", "title"), rows, "<<*"))
    return Report("Review", blocks, data=asdict(stats[0]) | {"others": stats[1:], "backlog": items})


def tests(stats: Sequence[RoutingStats]) -> Report:
    running = sum(bool(track.experiment) for each in stats for track in each.tracks)
    empty = "No prompt is being routed.\n`jumar init review` sets up the review loop."
    return Report(TESTS, [block for each in stats for block in _tracks(each)], empty, running)


def friction(stats: Sequence[RoutingStats]) -> Report:
    files = [_friction(file) for each in stats for file in each.friction]
    return Report("Friction", files, "No run has reported friction.", len(files))


def backlog(items: Sequence[BacklogItem]) -> Report:
    rows = [(badge(i.state), i.title, quiet(i.measure), quiet(dated(i.created))) for i in reversed(items)]
    blocks = [Table(("state", "recommendation", "measure", "since"), rows, "<*<>")] if rows else []
    empty = "A review leaves here what it recommends without a patch."
    return Report("Backlog", blocks, empty, sum(item.state == "open" for item in items))


def _summary(report: RoutingStats) -> Iterator[Block]:
    yield from _tracks(report)
    if report.friction:
        yield Heading("Friction")
        yield from map(_friction, report.friction[:FILES])
    if rest := report.friction[FILES:]:
        yield Lines([f"… and {count(len(rest), 'more file')}"])


def _tracks(report: RoutingStats) -> Iterator[Block]:
    head = f"{report.routing}: {count(report.runs, 'run')} recorded, {count(report.unreported, 'ticket')} unreported."
    if report.every_runs:
        head += f" {report.toward_review} of {report.every_runs} toward the next review."
    yield Lines([head, *(Span(f"Warning: {text}", Tone.WARNING) for text in report.warnings)])
    for track in report.tracks:
        yield Lines([[Span(f"Track {one_line(track.track)}", Tone.STRONG), quiet(f": {_shares(track)}")]])
        scored = any(each.score for each in track.versions)
        score = "score" if scored else ""
        columns = (
            "version",
            "role",
            "runs",
            "success",
            score,
            "cost",
            "integrity issues",
            "rework",
            "tickets",
        )
        yield Table(columns, [_version(each, scored) for each in track.versions], "*<><<<<<<")
        if test := track.experiment:
            yield Lines([["Experiment: ", signed(sign(test.verdict), test.text)], f"Integrity: {test.harm}."])


def _friction(each: FileFriction) -> Lines:
    notes = [
        f"  - {note} ({count(g.times, 'time')})" for note, g in zip(each.notes, each.groups, strict=False)
    ]
    return Lines([[meter(each.rate, 10, Tone.WARNING), Ornament("  "), _friction_rate(each)], *notes])


def friction_line(each: FileFriction) -> str:
    return f"{_friction_rate(each)} {'; '.join(each.notes)}".rstrip()


def friction_text(each: FileFriction) -> str:
    """All that an agent needs to mend a file."""
    return "\n".join([_friction_rate(each), *(f"- {group}" for group in each.groups)])


def _friction_rate(each: FileFriction) -> str:
    return (
        f"{one_line(each.file)}: {each.reports} of the {count(each.readers, 'run')} that read it, "
        f"{each.rate:.0%} ({each.low:.0%} to {each.high:.0%})."
    )


def _shares(track: TrackStats) -> str:
    drawn = "none" if track.drawn_share is None else f"{track.drawn_share:.0%}"
    spend = "spend unknown"
    if track.spend_share is not None:
        spend = f"{track.spend_share:.0%} of the spend ({dollars(track.cost_usd)}"
        spend += f", and {count(track.unpriced_runs, 'run')} of unknown cost)" if track.unpriced_runs else ")"
    return f"{drawn} of the draws ({track.asked_share:.0%} asked), {spend}"


def _version(each: VersionStats, scored: bool) -> Sequence[Inline]:
    cost = each.cost_usd
    price = dollars(cost.value if cost else None)
    price += f" {dollars(cost.low)}–{dollars(cost.high)}" if cost and cost.high is not None else ""
    tickets = f"{each.unreported} unreported, {each.merged} merged"
    tickets += f", {each.corrected} corrected" if each.corrected else ""
    return (
        each.version,
        quiet(each.role),
        str(each.runs),
        _rate(each.success),
        _score(each.score) if scored else meter(each.success.value, 12) if each.success else "",
        price,
        _rate(each.integrity),
        _rate(each.rework),
        tickets,
    )


def _rate(rate: Average | None) -> Inline:
    return [f"{rate.value:.1%}", quiet(f" {rate.low:.0%}–{rate.high:.0%}")] if rate else "unknown"


def _score(score: Average | None) -> Inline:
    return [f"{score.value:.2f}", quiet(f" {score.low:.2f}–{score.high:.2f}")] if score else "unknown"
