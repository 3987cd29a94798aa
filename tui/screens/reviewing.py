"""The questions of a review: where a proposal lands, what a rejection bans, and what a comment is about."""

from collections.abc import Callable, Sequence
from functools import partial

from rich.text import Text

from jumar.core.supervisor.commits import CommitRow
from jumar.core.supervisor.records import Destination, Place, Proposal
from jumar.core.supervisor.text import one_line
from jumar.tui.screens.dialogs import ROW, InputDialog, MenuItem, Picker
from jumar.tui.widgets.diff import DiffDocument
from jumar.tui.widgets.pager import Pager
from jumar.tui.widgets.text import QUIET, Part, fit

LISTED = 9  # lines of a list in a dialog, which must fit 24 rows
LINES = 500  # changed lines to choose from, from the top of the window on


def listed(lines: Sequence[str]) -> list[Text]:
    more = [f"  and {len(lines) - LISTED} more"] if len(lines) > LISTED + 1 else lines[LISTED:]
    return [fit(each, ROW) for each in [*lines[:LISTED], *more]]


async def ask_destination(proposal: Proposal, then: Callable[[Destination], object]) -> None:
    async def name(place: Place) -> None:
        lines = ["The name of the new branch. Leave it empty, and jumar names it.", ""]
        await InputDialog("Approve", lambda text: then(Destination(place, text)), lines=lines).open()

    here = proposal.patch.branch.removeprefix("refs/heads/")
    stays = (f"{here} does not move", QUIET)
    choices = [
        MenuItem(f"Here, on {here}", "", partial(then, Destination(Place.HERE))),
        MenuItem("On a new branch", stays, partial(name, Place.BRANCH)),
        MenuItem("As a pull request, with your git credentials", stays, partial(name, Place.PULL_REQUEST)),
    ]
    await Picker("Approve, and land it", choices).open()


async def ask_reason(proposal: Proposal, ban: Sequence[str], then: Callable[[str], object]) -> None:
    advice = ["To have only a part redone, go back and press m."] if proposal.commits else []
    hints = [(each, QUIET) for each in (*advice, "Why? Later prompts will hold your reason.")]
    await InputDialog("Reject", then, lines=[(proposal.title, "bold"), *listed(ban), *hints, ""]).open()


async def ask_comment(row: CommitRow | None, pager: Pager, then: Callable[[str, str], object]) -> None:
    """`then` gets the note, and the commit that it is about, if any."""

    async def write(about: str, commit: str, quote: str = "") -> None:
        lines: list[Part] = [
            fit((about, "bold"), ROW),
            ("The agent revises this, and the rest stands.", QUIET),
            "",
        ]
        await InputDialog("Send back", lambda text: then(text and quote + text, commit), lines=lines).open()

    commit = row.id if row else ""
    choices = [MenuItem(label := f"The commit {row.name}", "", partial(write, label, commit))] if row else []
    choices.append(MenuItem(label := "The whole proposal", "", partial(write, label, "")))
    if isinstance(document := pager.document, DiffDocument):
        for path, number, text in document.changed_lines(pager.place, LINES):
            label = f"{path}:{number}  {text[0]} {one_line(text[1:], 200)}"
            quote = f"About line {number} of {path}, which the diff shows as:\n{text[:500]}\n\n"
            choices.append(MenuItem(label, "", partial(write, label, commit, quote)))
    await Picker("Comment on", choices).open()
