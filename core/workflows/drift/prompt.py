"""What the analyst is shown, and what the operator reads above its diff."""

from collections.abc import Iterator
from datetime import date
from itertools import chain, dropwhile
from statistics import fmean as mean

from jumar.core.run.programs import program_of, section_lines
from jumar.core.run.run import Run
from jumar.core.run.signal import digest, tail
from jumar.core.store.proposals import Patch, Proposal, ProposalStatus
from jumar.core.store.store import Store
from jumar.core.text import one_line
from jumar.core.text.fences import fenced
from jumar.core.text.units import span
from jumar.core.workflows.drift.spec import DriftSpec
from jumar.core.workflows.drift.trends import Periods, Trend, by_criterion, values

SHOWN = 8  # runs, and earlier edits
PROMPT = """The runs of "{workflow}" are guided by {path}, and their scores show the trends below.
Edit {path}, and no other file, so that later runs do better.
Mend the cause. An easier criterion never counts as an improvement.

# What an edit may change
{sections}

# Findings
{findings}

# The worst runs, as data
{worst}

# Earlier edits, and what came of them
{earlier}"""


def findings(trends: list[Trend], periods: Periods, spec: DriftSpec) -> str:
    lines = [f"- {trend.text} Worst runs: {', '.join(trend.runs)}." for trend in trends]
    return "\n".join([*lines, "", averages(periods, spec)])


def averages(periods: Periods, spec: DriftSpec) -> str:
    lines = [f"Mean score (and runs) in each {span(spec.period)}, the latest last:", ""]
    for name, own in by_criterion(periods).items():
        scored = dropwhile(lambda rows: not rows, reversed(own))
        cells = (f"{mean(values(name, rows)):.2f} ({len(rows)})" if rows else "-" for rows in scored)
        lines.append(f"- {name}: {', '.join(cells)}")
    return "\n".join(lines)


def prompt(run: Run[DriftSpec], trends: list[Trend], periods: Periods) -> str:
    path, program = program_of(run)
    text = PROMPT.format(
        workflow=run.spec.of,
        path=path,
        sections="\n".join(section_lines(run.project.root, run.config(), path)),
        findings=findings(trends, periods, run.spec),
        worst=fenced("\n\n".join(_worst(run.store, trends, periods))),
        earlier="\n\n".join(_earlier(run.store, path)) or "None.",
    )
    inherited = (
        f"# The whole program, with what it inherits\n{fenced(program.text)}" if program.extends else ""
    )
    signal = digest(run.store, run.config(), workflows=[run.spec.of])
    troubles = signal.prompt() if signal.failed or signal.stale else ""
    return "\n\n".join(filter(None, (text, inherited, troubles)))


def edits_of(store: Store, path: str) -> list[Proposal]:
    """The proposals to amend a program, newest first."""
    recent = store.proposals.find(newest=True, limit=1000)
    return [each for each in recent if isinstance(each.effect, Patch) and each.effect.rules.amends == path]


def _worst(store: Store, trends: list[Trend], periods: Periods) -> Iterator[str]:
    rows = {row.run_id: row for row in chain(*reversed(periods))}
    ranked = sorted((rank, id) for trend in trends for rank, id in enumerate(trend.runs))
    for row in [rows[id] for id in dict.fromkeys(id for _, id in ranked)][:SHOWN]:
        scores = ", ".join(f"{name} {value:.2f}" for name, value in row.scores.items())
        lines = [f"Run {row.run_id}, {date.fromtimestamp(row.time)}: {scores}"]
        if row.notes:
            lines.append(f"Notes: {one_line(row.notes, 2000)}")
        lines += [f'Breach: {one_line(each.rule)} "{one_line(each.quote)}"' for each in row.breaches]
        if store.runs.get(row.run_id) and (trace := tail(store, row.run_id)):
            lines.append(f"Its transcript ends:\n{trace}")
        yield "\n".join(lines)


def _earlier(store: Store, path: str) -> Iterator[str]:
    edits = [each for each in edits_of(store, path) if each.status != ProposalStatus.SUPERSEDED]
    for each in edits[:SHOWN]:
        verdict = f"Verdict: {each.finding.outcome}. {each.finding.text}" if each.finding else ""
        head = f"{date.fromtimestamp(each.created)}, {each.status}: {each.title}"
        diff = fenced(store.proposals.diff(each.id)[:2000], "diff")
        yield "\n".join(filter(None, (head, each.declined or each.reason, verdict, diff)))
