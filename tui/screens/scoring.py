"""The dialogs that give a run a second score: the operator's own, or its judge's."""

from functools import partial

from jumar.core.supervisor.records import RunRecord
from jumar.core.supervisor.rescoring import Rescoring
from jumar.core.supervisor.text import one_line
from jumar.tui.screens.form import Form
from jumar.tui.screens.page import Page

ADVICE = "Change what is wrong, and clear what you have not checked. The rest are saved as yours."
NOTE = ""  # the note's field, which no criterion's name can clash with


class ScoresForm(Form):
    def __init__(self, page: Page, run: Rescoring) -> None:
        self.page, self.rescoring, scores = page, run, run.standing.scores
        fields = {
            name: (one_line(name, 30), f"{scores[name]:g}" if name in scores else "", "From 0 to 1")
            for name in run.require_criteria()
        }
        note = {NOTE: ("Note", "", "Why; the judge and the analyst read it")}
        super().__init__(f"Your scores for run {run.standing.run_id}", fields | note, ADVICE, "save")

    def on_mount(self) -> None:
        widest = max(len(one_line(name, 30)) for name in (*self.fields, "Note"))
        self.query_one("#fields").styles.grid_columns = f"{widest + 2} 1fr"

    async def submit(self, values: dict[str, str]) -> None:
        note = values.pop(NOTE)
        self.rescoring.correct([(name, text) for name, text in values.items() if text], note)
        await self.action_close()
        self.page.shell.tell("Saved. Your scores count, and the judge gets them as an example.")


async def rescore(page: Page, row: object, *, by_judge: bool) -> None:
    if not isinstance(row, RunRecord):
        page.shell.complain("Select a run first: `v` lists those of a search.")
    elif not page.writable():
        return
    elif by_judge:
        work = partial(page.jumar.rescore, row.id)
        await page.shell.launch("Asking the judge", work, f"Run {row.id} is scored again.")
    else:
        await ScoresForm(page, Rescoring(page.jumar, row.id)).open()
