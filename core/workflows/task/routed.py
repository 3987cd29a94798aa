"""A task with `routing`: jumar takes its ticket and writes its record."""

import re
from collections.abc import Callable, Iterator

from jumar.core.errors import JumarError
from jumar.core.interchange.record import Friction, Record
from jumar.core.run.run import Result, Run
from jumar.core.run.task.setup import ROUTED
from jumar.core.run.task.spec import TaskSpec
from jumar.core.store.proposals import ProposalStatus
from jumar.core.store.runs import FlagKind
from jumar.core.text import one_line
from jumar.core.workflows.review.router import Assignment, Router


def routed(run: Run[TaskSpec], work: Callable[[Run[TaskSpec], str, str], Result]) -> Result:
    """Call `work` with a drawn prompt and its commit trailer, and record it, unless the run is stopped."""
    router = _router(run)
    with run.store.write():  # a ticket and the run's memory of it, or neither
        drawn = run.once("ticket", Assignment, lambda: router.draw(run_id=run.id))
    run.say(f"Track {drawn.track}, with {drawn.version}.")
    try:
        result = work(run, ROUTED.format(drawn.prompt.rstrip()), drawn.trailer)
    except JumarError as error:
        if not run.is_suspended_by(error):
            _record(run, router, drawn, Result(error=str(error)))
        raise
    _record(run, router, drawn, result)
    summary = {"ticket": drawn.ticket, "track": drawn.track, "version": drawn.version}
    return Result(result.output, result.summary | summary, result.stopped, result.error)


def check(run: Run[TaskSpec]) -> Iterator[str]:
    return _router(run).tracks()


def _router(run: Run[TaskSpec]) -> Router:
    return Router.of(run.project, run.store, run.config(), run.spec.routing)


def _record(run: Run[TaskSpec], router: Router, drawn: Assignment, result: Result) -> None:
    def said(word: str) -> list[str]:
        return re.findall(rf"^[ >*_-]*{word}[*_]*:[*_ ]*(\S.*)", result.output, re.IGNORECASE | re.MULTILINE)

    if router.ticket_store.records.get(drawn.ticket):  # before a crash
        return
    stored = run.store.runs[run.id]
    proposal = run.store.proposals.get(stored.proposal or "")
    integrity = stored.flagged(FlagKind.DENIED)
    if proposal and proposal.status == ProposalStatus.REFUSED:
        integrity.append(f"Its edit was refused: {proposal.reason}")
    complaints = [line.partition(":") for line in said("friction")]
    program = [run.spec.program_file or ""] if run.program() else []
    read = [file.strip("` ") for line in said("read") for file in line.split(",")]
    record = Record(
        drawn.ticket,
        "failure" if result.error else "success",
        pr=stored.proposal,
        errors=[one_line(result.error, 1000)],
        integrity=integrity,
        friction=[Friction(file.strip("` "), note.strip()) for file, colon, note in complaints if colon],
        deviations=[line for line in said("deviation") if line.strip(". ").lower() != "none"],
        cost_usd=stored.cost_usd,
        read=[file for file in (*read, *program, run.spec.prompt_file) if file],
    )
    router.record(record, run.env, run.project.root)
