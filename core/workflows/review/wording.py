"""A report as text, for the operator and for the review's agent."""

from jumar.core.text import one_line
from jumar.core.text.units import count, dollars
from jumar.core.workflows.review.report import Estimate, FileFriction, Report, TrackReport, VersionReport

FILES = 10


def describe(report: Report) -> str:
    head = f"{report.routing}: {count(report.runs, 'run')} recorded, {count(report.unreported, 'ticket')} unreported."
    if report.every_runs:
        head += f" {report.toward_review} of {report.every_runs} toward the next review."
    parts = [head, *map(_track, report.tracks)]
    if report.friction:
        lines = [f"- {friction_line(each)}" for each in report.friction[:FILES]]
        more = len(report.friction) - FILES
        parts.append("\n".join(["Friction", *lines, *[f"- and {count(more, 'more file')}"] * (more > 0)]))
    return "\n\n".join([*parts, *(f"Warning: {text}" for text in report.warnings)])


def friction_line(each: FileFriction) -> str:
    said = f" {'; '.join(each.notes)}" if each.notes else ""
    return (
        f"{one_line(each.file)}: {each.reports} of the {count(each.readers, 'run')} that read it, "
        f"{each.rate:.0%} ({each.low:.0%} to {each.high:.0%}).{said}"
    )


def _track(track: TrackReport) -> str:
    drawn = "none" if track.drawn_share is None else f"{track.drawn_share:.0%}"
    spend = "spend unknown"
    if track.spend_share is not None:
        spend = f"{track.spend_share:.0%} of the spend ({dollars(track.cost_usd)}"
        spend += f", and {count(track.unpriced_runs, 'run')} of unknown cost)" if track.unpriced_runs else ")"
    lines = [f"Track {one_line(track.track)}: {drawn} of the draws ({track.asked_share:.0%} asked), {spend}"]
    lines += map(_version, track.versions)
    if track.experiment:
        lines += [f"- Experiment: {track.experiment.text}", f"- Integrity: {track.experiment.harm}."]
    return "\n".join(lines)


def _version(each: VersionReport) -> str:
    counts = f"{count(each.runs, 'run')}, {each.unreported} unreported, {each.merged} merged"
    line = f"- {one_line(each.version)} ({each.role}): {counts}"
    line += f", {each.corrected} corrected" if each.corrected else ""
    if not each.runs:
        return line
    cost = each.cost_usd
    price = dollars(cost.value if cost else None)
    price += f" ({dollars(cost.low)} to {dollars(cost.high)})" if cost and cost.high is not None else ""
    return (
        f"{line}\n  success {_rate(each.success)}, integrity issues {_rate(each.integrity)}"
        f"\n  rework {_rate(each.rework)}, cost {price}"
    )


def _rate(rate: Estimate | None) -> str:
    return f"{rate.value:.1%} ({rate.low:.1%} to {rate.high:.1%})" if rate else "unknown"
