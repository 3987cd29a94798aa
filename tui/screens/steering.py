"""The dialogs that direct a search: ideas, the queue, skips, drops, retests, limits and comparisons."""

from functools import partial

from jumar.core.errors import JumarError
from jumar.core.supervisor.progress import RunProgress
from jumar.core.supervisor.records import Activity, Attempt, Compared, RunRecord
from jumar.core.supervisor.steering import Request, RequestStatus
from jumar.core.supervisor.text import number, one_line, span
from jumar.tui.screens.dialogs import InputDialog, MenuItem, Picker, TextDialog, confirm
from jumar.tui.screens.form import Form
from jumar.tui.screens.page import Page
from jumar.tui.widgets.text import BAD, QUIET, WAITS

LIMITS = {  # by option: its label, and what an empty field says
    "iterations": ("Attempts", "In all, such as 30"),
    "max_time": ("Time", "From the run's start, such as 8h"),
    "workers": ("Workers", "Attempts at once"),
    "budget_usd": ("Budget", "Dollars"),
}


async def steer(page: Page, how: str, name: str, attempt: Attempt | None = None) -> None:
    """Open the dialog of a key, for a workflow and for the attempt that is selected, if one is."""
    if how != "queue" and not page.writable():
        return
    match how:
        case "queue":
            await _show_queue(page, name)
        case "idea":
            await _add_idea(page, name, attempt)
        case "skip":
            await _skip(page, name, attempt)
        case "limits":
            await _change_limits(page, name)
        case "compare":
            await (_compare(page, attempt) if attempt else _compare_edits(page, name))
        case "drop" if attempt:
            await _drop(page, attempt)
        case "retest" if attempt:
            await page.shell.launch("Queueing", partial(page.jumar.retest, attempt.id), _outcome)


async def _add_idea(page: Page, name: str, start: Attempt | None) -> None:
    def queue(text: str) -> None:
        page.shell.act("Queueing", partial(page.jumar.idea, name, text, start.id if start else ""), _outcome)

    where = f"It starts from {_called(start)}." if start else "The next attempt takes it."
    await InputDialog(f"Queue an idea for {name}", queue, lines=[(where, QUIET)]).open()


async def _show_queue(page: Page, name: str) -> None:
    """Those that wait come first, in their order, and then the others from the newest."""

    async def show(request: Request) -> None:
        title = f"Request {request.id}"
        if request.status != RequestStatus.WAITING or page.session.read_only:
            return await TextDialog(title, [request.title, "", request.outcome or "It waits."]).open()
        withdraw = partial(page.shell.act, "Withdrawing", partial(page.jumar.withdraw, request.id), _outcome)
        return await confirm(title, [one_line(request.title, 500)], "Withdraw it", withdraw)

    found = page.jumar.requests(name)
    waiting = [each for each in found if each.status == RequestStatus.WAITING]
    tones = {RequestStatus.WAITING: WAITS, RequestStatus.REFUSED: BAD}
    items = [
        MenuItem(
            one_line(each.title),
            (each.result or each.status, tones.get(each.status, QUIET)),
            partial(show, each),
        )
        for each in [*waiting, *(each for each in reversed(found) if each.status != RequestStatus.WAITING)]
    ]
    if not items:
        return page.shell.tell(f"Nothing has been asked of {name}. Press i to queue an idea.")
    return await Picker(f"Requests to {name}", items).open()


async def _skip(page: Page, name: str, chosen: Attempt | None) -> None:
    """The attempt is named in the question, so that a yes which comes late cannot end the next one."""

    async def ask(each: Activity) -> None:
        end = partial(
            page.shell.act, "Skipping", lambda: page.jumar.answer(page.jumar.skip(each.id)), _outcome
        )
        lines = ["Its work ends now, and the run goes on."]
        await confirm(f"Skip attempt {each.iteration} of {name}?", lines, "Skip it", end)

    at_work = [each for each in page.session.status.activities if each.workflow == name and each.iteration]
    at_work = [each for each in at_work if chosen and each.id == chosen.id] or at_work
    if len(at_work) > 1:
        items = [MenuItem(f"Attempt {each.iteration}", each.phase, partial(ask, each)) for each in at_work]
        await Picker("Skip which?", items).open()
    elif at_work:
        await ask(at_work[0])
    else:
        page.shell.complain(f"No attempt of {name} is under way.")


async def _drop(page: Page, row: Attempt) -> None:
    if row.status != "keep":
        return page.shell.complain(f"Attempt {row.iteration} is no keep, so there is nothing to drop.")
    drop = partial(
        page.shell.launch, "Dropping", lambda: page.jumar.answer(page.jumar.drop(row.id)), _outcome
    )
    lines = [_called(row), "", "It leaves the best, with any later keep that needs it."]
    return await confirm(f"Drop attempt {row.iteration}?", lines, "Drop it", drop)


async def _compare(page: Page, row: Attempt) -> None:
    async def against(typed: str) -> None:
        def told(found: Compared) -> str:
            figures = f"{number(found.before)} → {number(found.after)}"
            return f"Attempt {row.iteration} against {typed}: {found.verdict}, {figures}."

        other = f"{row.run_id}:{typed}" if typed.isdecimal() and len(typed) < 7 else typed
        await page.shell.launch("Comparing", partial(page.jumar.compare, row.workflow, other, row.id), told)

    hint = "Another attempt's number, RUN:N or a git revision. The baseline is 0.", QUIET
    await InputDialog(f"Compare attempt {row.iteration} with", against, lines=[hint]).open()


async def _compare_edits(page: Page, name: str) -> None:
    async def against(typed: str) -> None:
        def told(run: RunRecord) -> str:
            return f"Run {run.id} compares them. Its verdict will be on the History page."

        await page.shell.launch("Starting", partial(page.jumar.start_comparison, name, typed), told)

    hint = "A git revision, such as HEAD. A task's past inputs are replayed, at your expense.", QUIET
    await InputDialog(f"Compare your working tree, by {name}, with", against, lines=[hint]).open()


class LimitsForm(Form):
    def __init__(self, page: Page, run: RunRecord, progress: RunProgress) -> None:
        self.page, self.search = page, run
        self.before = {
            "iterations": str(progress.iterations or ""),
            "max_time": span(progress.max_time) if progress.max_time else "",
            "workers": str(progress.workers),
            "budget_usd": f"{progress.budget_usd:g}",
        }
        fields = {key: (label, self.before[key], hint) for key, (label, hint) in LIMITS.items()}
        super().__init__(f"Limits of this run of {run.workflow}", fields, ", ".join(progress.parts), "apply")

    async def submit(self, values: dict[str, str]) -> None:
        jumar, name = self.page.jumar, self.search.workflow
        changed = {key: text for key, text in values.items() if text != self.before[key]}
        if emptied := [LIMITS[key][0] for key, text in changed.items() if not text]:
            raise JumarError(f"{emptied[0]} cannot be taken away from a run: give a larger value.")
        if "max_time" in changed:  # by itself, a time would lift the limit on attempts that the form shows
            changed |= {"iterations": values["iterations"]} if values["iterations"] else {}
        options = {key: text if key == "max_time" else _number(text) for key, text in changed.items()}
        jumar.config().workflow(name, self.search.options | options)
        await self.action_close()
        work = partial(jumar.set_limits, self.search.id, **options)
        self.page.shell.act(
            "Changing", work, f"{name} has the new limits." if changed else "Nothing changed."
        )


async def _change_limits(page: Page, name: str) -> None:
    status = page.session.status
    for run in status.runs:
        if run.workflow == name and (progress := status.progress.get(run.id)) and progress.workers:
            return await LimitsForm(page, run, progress).open()
    return page.shell.complain(f"No search of {name} is under way: press E to edit its limits in jumar.toml.")


def _number(text: str) -> float:
    try:
        return int(text) if text.isdecimal() else float(text.removeprefix("$"))
    except ValueError:
        raise JumarError(f"{text!r} is not a number.") from None


def _outcome(request: Request) -> str:
    if request.status == RequestStatus.REFUSED:
        raise JumarError(request.outcome)
    return request.outcome or "Queued. Press I to see what becomes of it."


def _called(row: Attempt) -> str:
    return f"#{row.iteration} {one_line(row.description, 200)}"
