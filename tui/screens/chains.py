"""Chains: where each one is, what holds it, and the way on."""

from collections.abc import Iterator
from functools import partial

from textual.containers import Container
from textual.widget import Widget

from jumar.core.supervisor.records import Chain, RunRecord, RunStatus, took
from jumar.core.supervisor.text import one_line, sign
from jumar.core.supervisor.views import ChainStep, Views
from jumar.tui.screens.dialogs import confirm
from jumar.tui.screens.page import Hints, Page
from jumar.tui.widgets.documents import LONGEST_OUTPUT, Document, Transcript, report_lines
from jumar.tui.widgets.keys import key
from jumar.tui.widgets.listing import Listing
from jumar.tui.widgets.marks import ago, badge
from jumar.tui.widgets.pager import Pager
from jumar.tui.widgets.text import BLANK, QUIET, WAITS, Part, line

EMPTY = 'No chain has run yet.\nAdd a workflow with `kind = "chain"`, or run `jumar chain-create FILE`.'


class ChainsPage(Page):
    BINDINGS = [
        key("s", "resume", "Resume the chain from where it ended"),
        key("R", "rerun", "Run it again from the selected step"),
        key("x", "stop", "Stop the chain"),
        key("a", "review", "Review the proposal that holds it"),
        key("t", "transcript", "The step's transcript, or its details again"),
        key("enter", "open", "Go into the steps, then the preview"),
    ]
    preview: Pager

    def __init__(self) -> None:
        super().__init__()
        self.home = self.chains = Listing[tuple[RunRecord, Chain]](
            "chains",
            "Chains",
            _chain_cells,
            "*<>",
            identity=lambda row: row[0].id,
            chosen=self._chain_chosen,
            empty=EMPTY,
        )
        self.steps = Listing[ChainStep](
            "steps",
            "Steps",
            _step_cells,
            "<<*>",
            identity=lambda step: (step.chain, step.index),
            chosen=self._step_chosen,
        )
        self.preview = Pager("step", "Details")
        self.transcript = False

    def panels(self) -> Iterator[Widget]:
        yield self.chains
        yield Container(self.steps, self.preview)

    def hints(self) -> Hints:
        if not self.chains.current:
            return []
        run = self.chains.current[0]
        hints = [
            ("R", "rerun from step"),
            ("Enter", "open"),
            ("t", "details" if self.transcript else "transcript"),
        ]
        if run.active:
            return [*([("a", "review")] if run.proposal else []), ("x", "stop"), *hints]
        return hints if run.status == RunStatus.FINISHED else [("s", "resume"), *hints]

    def reload(self) -> None:
        self.fetch("chains", lambda views: views.jumar.chains(200), self.chains.show)

    def _chain_chosen(self) -> None:
        if not self.chains.current:
            return self.steps.show([])
        run, chain = self.chains.current
        self.steps.heading = line(("Steps", "bold"), (f"  {run.id}", QUIET))
        same = self.steps.current and self.steps.current.chain == chain.id
        return self.steps.show(self.views.steps(chain), None if same else (chain.id, chain.current))

    def _step_chosen(self) -> None:
        self.footer.redraw()
        step, transcript = self.steps.current, self.transcript
        if not step or not (run := step.run) or not self.chains.current:
            return self.preview.show(
                None, "Details", Document(["This step has not started."] if step else [])
            )
        error = self.chains.current[0].error

        def read(views: Views) -> Document:
            if transcript:
                return Transcript(views.jumar.transcript(run.id))
            held = [line((f"! {one_line(error, 400)}", WAITS))] if error and not run.error else []
            if step.gate:
                held.append(line(("◆ The chain waits for your decision. Press a to read it.", WAITS)))
            return Document([*report_lines(views.jumar.reports.run(run, LONGEST_OUTPUT)), BLANK, *held])

        heading = line(("Transcript" if transcript else "Details", "bold"), (f"  {run.id}", QUIET))
        return self.fetch("step", read, partial(self.preview.show, (run.id, transcript), heading))

    async def action_resume(self) -> None:
        if not self.chains.current:
            return
        run = self.chains.current[0]
        if run.active or run.status == RunStatus.FINISHED:
            self.shell.complain(f"This chain is {run.status} {run.note}".strip() + ". R runs a step again.")
        else:
            work = partial(self.jumar.rerun_chain, run.id)
            await self.shell.launch("Resuming", work, "The chain goes on.")

    async def action_rerun(self) -> None:
        if (step := self.steps.current) and self.writable():
            work = partial(self.jumar.rerun_chain, step.chain, step.index)
            rerun = partial(self.shell.launch, "Starting", work, f"Running again from {step.workflow}.")
            lines = [f"Step {step.index} ({step.workflow}) and the steps after it run again."]
            await confirm("Run again?", lines, "Run them", rerun)

    async def action_stop(self) -> None:
        if self.chains.current and self.writable():
            run = self.chains.current[0]
            stop = partial(
                self.shell.act, "Stopping", partial(self.jumar.control, "stop", run.id), "Stopped."
            )
            lines = ["The step under way ends now. Finished steps are kept."]
            await confirm(f"Stop {run.workflow}?", lines, "Stop it", stop)

    async def action_review(self) -> None:
        """The run is read afresh, since the list may be a moment behind the steps."""
        run = self.chains.current and self.jumar.find_run(self.chains.current[0].id)
        if run and (proposal := run.proposal):
            await self.shell.go("approvals", proposal=proposal)

    def action_transcript(self) -> None:
        self.transcript = not self.transcript
        self._step_chosen()

    async def action_open(self) -> None:
        if self.focused is self.chains:
            self.enter(self.steps)
        else:
            await super().action_open()


def _chain_cells(row: tuple[RunRecord, Chain]) -> list[Part]:
    run, chain = row
    done = len(chain.steps) if run.status == RunStatus.FINISHED else chain.current
    name = line(sign(run.status), " ", run.workflow)
    return [name, (f"{done}/{len(chain.steps)} {run.status}", sign(run.status)[1]), (ago(run.created), QUIET)]


def _step_cells(step: ChainStep) -> list[Part]:
    label, run = line((f"{step.index} ", QUIET), step.workflow), step.run
    if not run:
        return [label, ("· to come", QUIET), "", ""]
    if step.gate:
        return [label, badge("waiting"), (f"for you: {step.gate.title}", WAITS), (took(run), QUIET)]
    return [label, badge(run.status), one_line(run.error or run.note), (took(run), QUIET)]
