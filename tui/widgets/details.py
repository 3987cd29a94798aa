"""What there is to read about one attempt or one run."""

from collections.abc import Iterator
from datetime import datetime

from rich.text import Text

from jumar.core.errors import JumarError
from jumar.core.store.attempts import Attempt
from jumar.core.store.runs import RunRecord
from jumar.core.store.spend import Spend
from jumar.core.supervisor.views import Views
from jumar.core.text.units import count, number, span
from jumar.tui.widgets.charts import meter
from jumar.tui.widgets.diff import DiffDocument
from jumar.tui.widgets.documents import Document
from jumar.tui.widgets.marks import badge, noise, spent
from jumar.tui.widgets.text import BAD, BLANK, QUIET, WAITS, columns, joined, line

LONGEST = 100_000  # characters of a run's output
DOT = (" · ", QUIET)


def took(run: RunRecord) -> str:
    return span(run.finished - run.started) if run.started and run.finished else ""


def attempt_document(attempt: Attempt, views: Views) -> Document:
    facts = [
        "" if attempt.metric is None else number(attempt.metric),
        f"{number(attempt.delta, sign=True)} against the best" if attempt.delta else "",
        noise(attempt.noise) if attempt.noise else "",
        count(attempt.runs, "measurement") if attempt.runs else "",
        (attempt.commit or "")[:7],
    ]
    head = [
        line((attempt.description or f"Attempt {attempt.iteration}", "bold")),
        joined(DOT, [badge(attempt.status), *filter(None, facts)]),
        *(line(each) for each in attempt.reason.splitlines()),
        *(line((each, BAD)) for each in attempt.detail.splitlines()),
    ]
    try:
        return DiffDocument(views.jumar.attempt_diff(attempt), head)
    except JumarError:  # as for a history that was imported without its commits
        return Document([*head, BLANK, line(("Its commit is not in this repository.", QUIET))])


def run_document(run: RunRecord, views: Views) -> Document:
    return Document(list(run_lines(run, views)))


def run_lines(run: RunRecord, views: Views) -> Iterator[Text | str]:
    yield line((run.workflow, "bold"), (f"  {run.kind}, started by: {run.trigger}", QUIET))
    when = f"{datetime.fromtimestamp(run.started or run.created):%Y-%m-%d %H:%M:%S}"
    cost = spent(Spend(run.cost, run.unpriced_calls))
    yield joined(DOT, [badge(run.status), *filter(None, [run.note, when, took(run), cost])])
    yield from (line((each, BAD)) for each in run.error.splitlines())
    yield from (line((f"! {flag}", WAITS)) for flag in run.flags)
    if run.proposal and (proposal := views.store.proposals.get(run.proposal)):
        yield line(badge(proposal.status), f"  {proposal.title}")
    for scored in views.jumar.scoring.of_run(run.id)[-1:]:
        yield BLANK
        rows = [(name, f"{value:.2f}", meter(value, 16, "blue")) for name, value in scored.scores.items()]
        yield from columns(rows, "<>*", 60)
        yield scored.notes
    if output := views.store.runs.output(run.id).strip():
        yield from (BLANK, "## Output", output[:LONGEST])
        if len(output) > LONGEST:
            yield f"… `jumar show {run.id}` prints the rest."
