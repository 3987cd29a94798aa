"""Drift: code finds what is notable in the scores, or by hand the weakest criterion, and an analyst edits."""

import os
from collections.abc import Iterator

from jumar.core.errors import InputError
from jumar.core.program.guardrails import SectionAccess
from jumar.core.run.agreement import doubts
from jumar.core.run.amend import amend
from jumar.core.run.kind import Kind
from jumar.core.run.programs import program_of, sections
from jumar.core.run.run import Result
from jumar.core.store.aims import Measure, ScoresAim
from jumar.core.store.facts import Key
from jumar.core.store.proposals import EditRules, Proposal, ProposalStatus
from jumar.core.store.scores import Evaluations
from jumar.core.text.units import span
from jumar.core.workflows.drift import prompt
from jumar.core.workflows.drift.prompt import DriftRun
from jumar.core.workflows.drift.trends import SAMPLE, Periods, Trend, analyse, history, weakest

ANALYSED = Key("drift", float)  # the time of the last score that an analyst was shown
ROLE = "analyst"


def run(run: DriftRun) -> Result:
    spec, path = run.spec, _amended(run)
    periods = _history(run)
    if not periods:
        return Result(f"Nothing notable: {spec.of} has no scores in the last {span(spec.window)}.")
    by_hand = run.record.trigger == "operator"
    if not (trends := _notable(run, periods) or (weakest(periods, spec) if by_hand else [])):
        return Result(f"Nothing notable.\n\n{prompt.averages(periods, spec)}", {"findings": []})
    findings, summary = prompt.findings(trends, periods, spec), {"findings": trends}
    criteria = list(dict.fromkeys(trend.criterion for trend in trends))
    if not by_hand and (why := run.once("hold", str, lambda: _reason_to_wait(run, path, criteria, periods))):
        return Result(f"{findings}\n\nNo agent was asked: {why}", summary)
    _require_opening(run, path)
    aim = ScoresAim(path, (spec.of,), tuple(criteria), float(spec.period), float(spec.window))
    flags = tuple(doubts(run.store, spec.of, criteria))
    titles = prompt.titles(run.store, trends)
    draft = Proposal(
        key=f"amend:{path}", title="", body=findings, sealed=titles, flags=flags, measure=Measure.of(aim)
    )
    rules = EditRules(amends=path, audited=True, protect=spec.protect)
    amendment = amend(run, spec.agent, prompt.prompt(run, trends, periods), draft, rules, role=ROLE)
    run.remember(ANALYSED, run.name, periods[0][-1].time)
    return Result("\n\n".join(filter(None, [findings, titles, *flags, amendment.text])), summary)


def check(run: DriftRun) -> Iterator[str]:
    _require_opening(run, _amended(run))
    quiet = "Nothing is notable now, so a schedule would ask no agent. By hand, it works on the weakest criterion."
    yield from [trend.text for trend in _notable(run, _history(run))] or [quiet]
    yield from doubts(run.store, run.spec.of)


def _notable(run: DriftRun, periods: Periods) -> list[Trend]:
    """Each analysis is another chance of a false alarm, so those of the last period are counted."""
    began = run.record.created
    since = began - run.spec.period * 0.9  # the analysis of one period ago may have been a little late
    earlier = run.store.runs.between(since, began, workflow=run.name, limit=SAMPLE)
    return analyse(periods, run.spec, looks=1 + len(earlier))


def _history(run: DriftRun) -> Periods:
    return history(Evaluations(run.store.db), run.spec, run.record.started or run.store.now())


def _amended(run: DriftRun) -> str:
    """The file that an edit goes to: the program, or what it is a link to."""
    path, program = program_of(run)
    if not program.sources[-1].is_relative_to(root := run.project.root.resolve()):
        raise InputError(f"{path} lies outside the project, so no proposal can edit it: extend it instead.")
    return os.path.relpath(program.sources[-1], root)


def _require_opening(run: DriftRun, path: str) -> None:
    if all(kind is SectionAccess.CLOSED for _, kind in sections(run.project.root, run.config(), path)):
        raise InputError(
            f"No section of {path} may be edited: add `## Strategies`, or list a heading under `editable`."
        )


def _reason_to_wait(run: DriftRun, path: str, criteria: list[str], periods: Periods) -> str:
    """A schedule does not pay to hear the same again, nor pile edit on edit. The operator may."""
    if run.recall(ANALYSED, run.name) == periods[0][-1].time:
        return "there are no new scores since the last time."
    for each in prompt.edits_of(run.store, path):
        if each.measure and each.status == ProposalStatus.APPLIED and not each.finding:
            return f"the edit {each.id} is still being followed up."
        covered = (aim := each.aim(ScoresAim)) and set(criteria) <= set(aim.criteria)
        if covered and each.status in (ProposalStatus.PENDING, ProposalStatus.PUBLISHED):
            return f"{each.id} is about the same criteria, and waits for you."
    return ""


KIND = Kind(run, check)
