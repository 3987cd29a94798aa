"""What the analyst is shown, and what the operator reads above its diff."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import date
from itertools import chain, dropwhile
from statistics import fmean as mean

from jumar.core.errors import InputError
from jumar.core.program.parser import Program, parse_program
from jumar.core.run.corrections import described, examples
from jumar.core.run.programs import criteria_versions, program_of, section_lines
from jumar.core.run.run import Run
from jumar.core.run.signal import digest
from jumar.core.run.task.setup import template_of
from jumar.core.run.task.spec import TaskSpec
from jumar.core.run.work import outline
from jumar.core.store.proposals import Patch, Proposal, ProposalStatus
from jumar.core.store.scores import Scored
from jumar.core.store.store import Store
from jumar.core.text import SMALL, one_line, read_text
from jumar.core.text.excerpts import excerpt
from jumar.core.text.fences import as_data, fenced
from jumar.core.text.units import span
from jumar.core.workflows.drift.spec import DriftSpec
from jumar.core.workflows.drift.trends import WORST, Periods, Trend, by_criterion, values

DriftRun = Run[DriftSpec]
CITED = 5  # runs that a finding names
CORRECTED, EDITS = 3, 8  # the most that the analyst is shown
TASK_ROOM = 4000  # characters of the task's prompt
RUN_ROOM = 5000  # characters of one run
OPENING = """The runs of "{workflow}" are guided by {path}, and a judge scores them.
Edit {path}, and no other file, so that later runs do better on what the findings name.
Mend the cause that the bad runs share, and keep what the best run shows to work. An easier criterion never
counts as an improvement. Keep the edit small, since every run pays for each line: reword or remove a stale
line before you add one. Your edit and your reply are committed, while the runs may be private: name the runs
behind each change by their ids, and do not quote them."""


def findings(trends: list[Trend], periods: Periods, spec: DriftSpec) -> str:
    """List the findings for the operator, each with the runs behind it."""
    lines = [f"- {trend.text} Worst runs: {', '.join(trend.runs[:CITED])}." for trend in trends]
    return "\n".join([*lines, "", averages(periods, spec)])


def titles(store: Store, trends: list[Trend]) -> str:
    """Name the chats that the findings cite. A title quotes its chat, so it must stay out of the project's files."""
    cited = filter(
        None, map(store.runs.get, dict.fromkeys(id for each in trends for id in each.runs[:CITED]))
    )
    return "\n".join(
        f"- {each.id}: {one_line(title)}" for each in cited if (title := each.summary.get("title"))
    )


def averages(periods: Periods, spec: DriftSpec) -> str:
    lines = [f"Mean score (and runs) in each {span(spec.period)}, the latest last:", ""]
    for name, own in by_criterion(periods).items():
        scored = dropwhile(lambda rows: not rows, reversed(own))
        cells = (f"{mean(values(name, rows)):.2f} ({len(rows)})" if rows else "-" for rows in scored)
        lines.append(f"- {name}: {', '.join(cells)}")
    return "\n".join(lines)


def prompt(run: DriftRun, trends: list[Trend], periods: Periods) -> str:
    (path, program), store = program_of(run), run.store
    watched = run.config().workflows.get(run.spec.of)
    task = watched if isinstance(watched, TaskSpec) else None
    bad, good = _chosen(trends, periods, replayed=bool(task and task.replay))
    corrected = examples(store, run.spec.of, criteria_versions(program))[:CORRECTED]
    signal = digest(store, run.config(), workflows=[run.spec.of], low=False)
    sections = (
        OPENING.format(workflow=run.spec.of, path=path),
        as_data("What each run is asked to do", excerpt(_request(run, task), TASK_ROOM) if task else ""),
        *_program(run, path, program),
        "\n".join(["# What an edit may change", *section_lines(run.project.root, run.config(), path)]),
        "\n".join(["# Findings", *(f"- {trend.text}" for trend in trends), "", averages(periods, run.spec)]),
        as_data("Bad runs", "\n\n".join(_shown(store, row) for row in bad)),
        as_data("The best run", _shown(store, good) if good else ""),
        as_data("The operator's own scores, which outrank the judge's", "\n".join(map(described, corrected))),
        signal.prompt(reasons=3),
        "\n".join(["# Earlier edits, and what came of them", "\n\n".join(_earlier(store, path)) or "None."]),
    )
    return run.mask("\n\n".join(filter(None, sections)))


def edits_of(store: Store, path: str) -> list[Proposal]:
    """The proposals to amend a program, newest first."""
    recent = store.proposals.find(newest=True, limit=1000)
    return [each for each in recent if isinstance(each.effect, Patch) and each.effect.rules.amends == path]


def _request(run: DriftRun, task: TaskSpec) -> str:
    with suppress(InputError):  # the edit can do without it, and `jumar check` reports the file
        return template_of(run, task)
    return ""


def _program(run: DriftRun, path: str, program: Program) -> Iterator[str]:
    """Show each part of the program once. A model that cannot look around is handed the file itself."""
    texts = [read_text(source, SMALL) for source in program.sources]
    if inherited := "\n\n".join(parse_program(text).text for text in texts[:-1]):
        yield f"# What it inherits, which no edit can change\n{fenced(inherited)}"
    if run.agent(run.spec.agent).explores:
        yield f"# {path}\n{fenced(texts[-1])}"
    if not any(parse_program(text).rubric for text in texts) and program.rubric:
        yield f"# The judge's criteria\n{program.rubric}"


def _chosen(
    trends: Sequence[Trend], periods: Periods, *, replayed: bool
) -> tuple[list[Scored], Scored | None]:
    """Choose the worst runs of the findings, and the best run. A replay needs unseen runs, so it is left most."""
    rows = {row.run_id: row for row in chain(*reversed(periods))}
    ranked = sorted((rank, id) for trend in trends for rank, id in enumerate(trend.runs))
    worst = [rows[id] for id in dict.fromkeys(id for _, id in ranked)]

    def merit(row: Scored) -> float:
        return min((row.scores[each.criterion] for each in trends if each.criterion in row.scores), default=0)

    best = max(rows.values(), key=lambda row: (merit(row), row.lowest, row.time))
    bad = [row for row in worst if merit(row) < merit(best)]
    most = min(CITED, max(len(rows) // 3, 1)) if replayed else WORST
    return (bad[:most], best) if bad else (worst[:most], None)


def _shown(store: Store, row: Scored) -> str:
    scores = ", ".join(f"{name} {value:.2f}" for name, value in row.scores.items())
    lines = [
        f"Run {row.run_id}, {date.fromtimestamp(row.time)}: {scores}",
        row.notes and f"Notes: {one_line(row.notes, 2000)}",
        *(f'{name} rests on: "{one_line(quote, 300)}"' for name, quote in row.quotes.items()),
        *(f'Breach: {one_line(each.rule)} "{one_line(each.quote)}"' for each in row.breaches),
        outline(store, row.run_id, RUN_ROOM),
    ]
    return "\n".join(filter(None, lines))


def _earlier(store: Store, path: str) -> Iterator[str]:
    edits = [each for each in edits_of(store, path) if each.status != ProposalStatus.SUPERSEDED]
    for each in edits[:EDITS]:
        verdict = f"Verdict: {each.finding.outcome}. {each.finding.text}" if each.finding else ""
        head = f"{date.fromtimestamp(each.created)}, {each.status}: {each.title}"
        hunks = store.proposals.diff(each.id).partition("\n@@")[2].split("\n")[1:]
        changed = "\n".join(line for line in hunks if line.startswith(("+", "-")))
        yield "\n".join(
            filter(None, (head, each.declined or each.reason, verdict, fenced(changed[:2000], "diff")))
        )
