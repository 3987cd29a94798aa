"""One report for each subject, which the app, the commands and Markdown each draw."""

from collections.abc import Iterator
from functools import partial

import msgspec
from msgspec.structs import asdict

from jumar.core.gate import replay_report
from jumar.core.store.attempts import Attempt
from jumar.core.store.landings import Place
from jumar.core.store.proposals import OPEN, Issue, Patch, Proposal
from jumar.core.store.replays import Replay
from jumar.core.store.runs import RunRecord
from jumar.core.store.spend import Spend
from jumar.core.supervisor.commits import Commits
from jumar.core.supervisor.reader import Reader
from jumar.core.supervisor.records import attempt_json, proposal_json, run_json, seconds_of, took
from jumar.core.supervisor.review import Review
from jumar.core.supervisor.scores import Scorekeeper
from jumar.core.text.document import (
    CHART_SIZE,
    Block,
    Chart,
    Heading,
    Lines,
    Prose,
    Report,
    Table,
    as_markdown,
)
from jumar.core.text.inline import Inline, Span, Tone, badge, dotted, quiet, sign
from jumar.core.text.plot import scatter
from jumar.core.text.units import count, dated, dollars, number, span, stamp, when
from jumar.core.workflows.arena import report as arena
from jumar.core.workflows.cost import report as cost
from jumar.core.workflows.cost.matrix import model_matrix
from jumar.core.workflows.evaluate import report as evaluate
from jumar.core.workflows.optimize import report as search
from jumar.core.workflows.optimize.report import based_on, by_metric, metric_names, search_chart
from jumar.core.workflows.review import report as review

__all__ = ["Reports", "based_on", "by_metric", "metric_names", "search_chart", "spent"]
DOES = {
    Place.HERE: "lands it on",
    Place.BRANCH: "puts it on a new branch off",
    Place.PULL_REQUEST: "pushes it, and opens a pull request into",
}


class Reports:
    def __init__(self, jumar: Reader) -> None:
        self.jumar, self.store, self.scoring = jumar, jumar.store, Scorekeeper(jumar)

    def run(self, run: RunRecord, longest: int | None = None) -> Report:
        """A run, with at most `longest` characters of its output."""
        output, files = self.jumar.output(run.id), self.jumar.output_files(run.id)
        lines: list[Inline] = [
            [Span(run.workflow, Tone.STRONG), quiet(f"  {run.id}, {run.kind}, started by: {run.trigger}")],
            dotted(badge(run.state), run.note, when(run.started or run.created), took(run), spent(run)),
            *(Span(line, Tone.BAD) for line in run.error.splitlines()),
            *(Span(f"! {flag}", Tone.WARNING) for flag in run.flags if flag not in output[:longest]),
        ]
        if proposal := self.store.proposals.get(run.proposal or ""):
            lines.append([badge(proposal.status), f"  {proposal.title}", quiet(f"  {proposal.id}")])
        if files:
            lines.append(f"Outputs: {', '.join(files)}")
        blocks: list[Block] = [Lines(lines)]
        scores = self.scores(run.id)
        blocks += scores.blocks
        if replay := run.summary.get("replay"):
            blocks += replay_report.blocks(msgspec.convert(replay, Replay))
        elif output.strip():
            blocks += [Heading("Output"), Prose(output[:longest].strip("\n"))]
        if longest and len(output) > longest:
            blocks.append(Prose(f"… `jumar show {run.id}` prints the rest."))
        extra = {"output": output, "outputs": files, "spend": self.store.calls.totals(run.id)}
        return Report(run.id, blocks, data=run_json(run) | extra | {"scored": scores.data})

    def scores(self, run_id: str) -> Report:
        """The scores that count for a run, and all that were given."""
        if not (counting := self.scoring.of_run(run_id)):
            return Report(run_id, [])
        opinions = [
            each for each in self.scoring.table.opinions([run_id]) if each.subject == counting.subject
        ]
        said = ("author", "scores", "notes", "weak", "quotes")
        data = {
            "run_id": run_id,
            "scores": counting.scores,
            "authors": {name: counting.author_of(name) for name in counting.scores},
            "opinions": [
                {key: getattr(each, key) for key in said} | {"scored_at": stamp(each.written)}
                for each in opinions
            ],
        }
        return Report(run_id, list(evaluate.run_scores(counting, opinions)), data=data)

    def agreement(self, name: str) -> Report:
        """How well the judges of a workflow agree with the operator and with themselves."""
        checks = self.scoring.agreement(name)
        shapes = [
            {"judge": c.judge, "against": c.against, "criterion": c.criterion, **asdict(c.agreement)}
            for c in checks
        ]
        title = f"Judge of {self.scoring.subject(name)}"
        return Report(title, list(evaluate.agreement(checks)), data={"agreement": shapes})

    def attempt(self, attempt: Attempt) -> Report:
        """An attempt, without its diff. Why a holdout failed is shown here, and to no agent."""
        sealed = self.store.runs.sealed(attempt.run_id, attempt.iteration)
        detail = sealed.read_text(encoding="utf-8") if sealed.exists() else attempt.detail
        data = attempt_json(attempt) | {"detail": detail}
        return Report(attempt.id, [search.attempt_lines(attempt, detail)], data=data)

    def proposal(self, proposal: Proposal) -> Report:
        """A proposal's evidence and what approving does, without its diff."""
        time = dated(proposal.decided or proposal.created)
        lines: list[Inline] = [
            Span(proposal.title, Tone.STRONG),
            dotted(badge(proposal.status), *map(quiet, filter(None, (proposal.workflow, time, proposal.id)))),
        ]
        if proposal.successor:
            lines.append(Span(f"! {proposal.successor} has taken its place.", Tone.WARNING))
        lines += proposal.reason.splitlines()
        if proposal.finding:
            lines.append(["Follow-up: ", badge(proposal.finding.outcome), f". {proposal.finding.text}"])
        lines += [
            ["Replay: ", replay_report.headline(each)] for each in proposal.replays if not each.is_harmful
        ]
        lines += [Span(f"! {flag}", Tone.WARNING) for flag in proposal.flags]
        blocks: list[Block] = [Lines(lines)]
        if proposal.body:
            blocks.append(Prose(proposal.body.strip()))
        blocks += replay_report.of_proposal(proposal)
        if len(proposal.commits) > 1:
            blocks += [Heading("Commits"), Commits(self.jumar, proposal).table()]
        sections = {
            "For your eyes only": proposal.sealed,
            "Rationale": proposal.rationale,
            "Effect": _effect(proposal, self._place(proposal)),
        }
        for title, text in sections.items():
            if text.strip():
                blocks += [Heading(title), Prose(text.strip())]
        return Report(proposal.id, blocks, data=proposal_json(proposal, self.jumar.diff(proposal.id)))

    def durations(self, runs: list[RunRecord]) -> Chart:
        points = [(run.created, seconds_of(run) or 0, sign(run.status)) for run in runs]
        return Chart("how long each run took", partial(scatter, points, span, 0))

    def markdown(self, name: str, metric: str = "") -> str:
        """A workflow's history, for a pull request or the morning's mail. `metric` charts another of verify's."""
        return as_markdown(Report(name, list(self._history(self.jumar.known(name), metric))))

    def leaderboard(self, name: str, everything: bool = True) -> Report:
        return arena.leaderboard(self.jumar.project, self.store, self.jumar.config(), name, everything)

    def model_matrix(self) -> Report:
        return model_matrix(self.jumar.root, self.store, self.jumar.config())

    def spend(self) -> Report:
        return cost.spend(cost.efficiency(self.store))

    def net_saving(self) -> Inline:
        return cost.net_saving(cost.efficiency(self.store))

    def review(self, workflow: str = "") -> Report:
        """The measurements of the review loop, and its open backlog."""
        loop = Review(self.jumar)
        return review.measurements(loop.stats(workflow, required=True), loop.backlog())

    def _place(self, proposal: Proposal) -> Place:
        config = self.jumar.config_in_force()
        return Place(config.workflows.get(proposal.workflow, config.settings).land)

    def _history(self, name: str, metric: str) -> Iterator[Block]:
        if (attempts := self.jumar.history(name)) or metric:
            yield from search.summary(attempts, self.jumar.direction(name), metric)
        for criterion, points in self.scoring.trends(name, CHART_SIZE[0]).criteria.items():
            yield Heading(criterion)
            yield Lines([f"From {points[0].value:.2f} to {points[-1].value:.2f}."])
            yield Chart(
                criterion, partial(scatter, [(p.time, p.value, Span("●")) for p in points], number, None)
            )
        found = [each for each in self.store.proposals.find(workflow=name) if not each.successor]
        if rows := [(p.id, p.status, p.title, p.finding.outcome if p.finding else p.reason) for p in found]:
            yield Heading("Proposals")
            yield Table(("id", "status", "title", "outcome"), rows[-search.ROWS :], "<<*<")
        statuses, cost = self.store.runs.totals(name)
        if runs := statuses.total():
            yield Heading("Runs")
            yield Lines(
                [f"{count(runs, 'run')}: {search.tally(statuses.elements())}. Cost: {dollars(cost)}."]
            )


def spent(spend: Spend | RunRecord) -> str:
    """A cost in words. One that is not known is never shown as nothing."""
    unknown = f"{count(spend.unpriced_calls, 'call')} of unknown cost"
    if spend.unpriced_calls:
        return f"{dollars(spend.cost)} and {unknown}" if spend.cost else unknown
    return "cost unknown" if isinstance(spend, RunRecord) and spend.cost_usd is None else dollars(spend.cost)


def _effect(proposal: Proposal, place: Place) -> str:
    effect = proposal.effect
    if landing := proposal.landing:
        return f"It landed on `{landing.branch.removeprefix('refs/heads/')}` at `{landing.after[:7]}`."
    if isinstance(effect, Issue):
        return proposal.url or f"Approving files this text as an issue of `{effect.repo}`."
    if not isinstance(effect, Patch) or proposal.status not in OPEN:
        return ""
    check = f"`{effect.check}` must pass on what lands." if effect.check else "It has no check."
    return f"Approving {DOES[place]} `{effect.branch.removeprefix('refs/heads/')}`. {check}"
