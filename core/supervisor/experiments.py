"""What is being tried: a report for each subject, with the rows of it that the operator can act on."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from jumar.core.errors import JumarError
from jumar.core.store.probes import Probes
from jumar.core.store.proposals import ProposalStatus
from jumar.core.supervisor.supervisor import Supervisor
from jumar.core.text.document import Block, Heading, Lines, Prose, Report
from jumar.core.text.inline import Span, Tone, badge, quiet
from jumar.core.workflows.arena.report import arenas
from jumar.core.workflows.review import report as review
from jumar.core.workflows.review.spec import ReviewSpec
from jumar.core.workflows.review.stats import RoutingStats


class Row(Struct, frozen=True):
    id: str
    label: str
    text: str = ""  # all that there is to read of it
    workflow: str = ""  # whose runs made it
    proposal: str | None = None
    file: str = ""  # of the project


class Section(Struct, frozen=True):
    report: Report
    rows: Sequence[Row] = ()


def experiments(jumar: Supervisor) -> list[Section]:
    reports, config = jumar.reports, jumar.config_in_force()
    boards = [_board(reports.leaderboard(name)) for name in arenas(jumar.config())]
    no_arena = Report("Leaderboard", [], "No workflow is an arena.\n`jumar init arena` sets one up.")
    backlog, spend = jumar.review.backlog(), reports.spend()
    try:
        stats = jumar.review.stats()
        tests = review.tests(stats)
    except JumarError as error:
        stats, tests = [], Report(review.TESTS, [Lines([Span(str(error), Tone.BAD)])])
    reviewers = {
        spec.routing: name for name, spec in config.workflows.items() if isinstance(spec, ReviewSpec)
    }
    spenders = [Row(each.workflow, each.workflow, workflow=each.workflow) for each in spend.data["workflows"]]
    friction = [
        Row(each.file, each.file, review.friction_line(each), reviewers.get(one.routing, ""), file=each.file)
        for one in stats
        for each in one.friction
    ]
    items = [Row(each.id, each.title, proposal=each.id) for each in reversed(backlog)]
    return [
        *(boards or [Section(no_arena)]),
        Section(tests, [row for each in stats for row in _tracks(each, reviewers.get(each.routing, ""))]),
        Section(reports.model_matrix(), list(_probes(jumar))),
        Section(spend, spenders),
        Section(review.friction(stats), friction),
        Section(review.backlog(backlog), items),
        _shadow(jumar, {item.id for item in backlog}),
        *(Section(reports.agreement(name)) for name in jumar.scoring.workflows()),
    ]


def _board(report: Report) -> Section:
    rows = []
    for each in report.data["variants"]:
        facts = f"{each['status']}. {each['reason']}".strip(), f"Descent: {' > '.join(each['lineage'])}"
        text = "\n\n".join(filter(None, (each["description"], *facts, each["text"])))
        label = f"{each['description'] or 'As written'} ({each['id']})"
        rows.append(Row(each["id"], label, text, report.data["workflow"], each["proposal"]))
    return Section(report, rows)


def _tracks(stats: RoutingStats, workflow: str) -> Iterator[Row]:
    for each in stats.tracks:
        text = each.experiment.text if each.experiment else "It has no experiment."
        yield Row(f"{stats.routing}:{each.track}", each.track, text, workflow, file=stats.routing)


def _probes(jumar: Supervisor) -> Iterator[Row]:
    for each in Probes(jumar.store.db).find(newest=True, limit=200):
        text = f"For {each.task}, {each.candidate} in place of {each.own}: {each.verdict}."
        yield Row(each.id, f"{each.task}: {each.candidate}", text, each.workflow, each.proposal)


def _shadow(jumar: Supervisor, listed: set[str]) -> Section:
    """The shadow findings, without those that are `listed` elsewhere."""
    found = jumar.store.proposals.find(status=ProposalStatus.SHADOW, newest=True, limit=200)
    shadow = [each for each in found if each.id not in listed]
    blocks: list[Block] = []
    for each in shadow:
        title = badge(each.status), f"  {each.title}", quiet(f"  {each.workflow}")
        blocks += [Heading(title), Prose(each.body)]
    empty = "A loop that is not `live` leaves here what it would propose."
    rows = [Row(each.id, each.title, each.body, each.workflow, each.id) for each in shadow]
    return Section(Report("Shadow findings", blocks, empty, len(shadow)), rows)
