"""The editor of directives, beside what has gone wrong and the fixtures that the arena tests on."""

from collections.abc import Iterator
from functools import partial

from msgspec import Struct
from rich.text import Text
from textual.containers import Container
from textual.content import Content
from textual.widget import Widget

from jumar.core.errors import InputError
from jumar.core.supervisor.text import ROLES, one_line
from jumar.core.supervisor.views import EditedElsewhere, Views
from jumar.tui.screens.dialogs import InputDialog, confirm
from jumar.tui.screens.page import Hints, Page
from jumar.tui.widgets.documents import Document
from jumar.tui.widgets.editor import SafeTextArea
from jumar.tui.widgets.keys import key
from jumar.tui.widgets.listing import Listing
from jumar.tui.widgets.pager import Pager
from jumar.tui.widgets.text import BAD, BLANK, QUIET, WAITS, Part, line

STANDING = {"all": "every agent", "experiments": "the arena", **dict.fromkeys(ROLES, "a role")}
LISTED = 200  # fixtures of an arena


class DirectiveEdit(Struct):
    was: str  # the directive as the file had it when the edit began
    text: str

    @property
    def edited(self) -> bool:
        return self.text != self.was


class DirectivesPage(Page):
    BINDINGS = [
        key("e,enter", "edit", "Edit the directive"),
        key("ctrl+s", "save", "Save it"),
        key("z", "discard", "Drop your unsaved edit"),
        key("c", "create", "Add a directive for another role or workflow"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self.home = self.audiences = Listing[str](
            "audiences", "Directives for", self._cells, "<*", chosen=self._chosen
        )
        self.editor = SafeTextArea()
        self.editor.read_only = self.session.read_only
        self.preview = self.signal = Pager("signal", "Signal")
        self.fixtures = Pager(
            "fixtures", "Fixtures", "No workflow is an arena.\n`jumar init arena` sets one up."
        )
        self.saved: dict[str, str] = {}
        self.drafts: dict[str, DirectiveEdit] = {}
        self.audience = ""  # whose draft is in the editor
        self._untyped = ""

    def panels(self) -> Iterator[Widget]:
        yield Container(self.audiences, self.editor, id="left")
        yield Container(self.signal, self.fixtures, id="right")

    def hints(self) -> Hints:
        if self.focused is self.editor:
            return [("Ctrl-S", "save"), ("Esc", "back to the list")]
        unsaved = [("Ctrl-S", "save"), ("z", "drop the edit")] if self.audience in self.shell.unsaved else []
        return [("e", "edit"), *unsaved, ("c", "add"), ("J K", "scroll the signal"), ("Tab", "next panel")]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "edit" or self.focused is not self.editor  # there, Enter is a new line

    def reload(self) -> None:
        self.fetch(
            "directives",
            lambda views: (views.jumar.directives(), list(views.jumar.config_in_force().workflows)),
            self._show,
        )
        self.fetch("signal", _signal, partial(self.signal.show, "signal", "Signal"))
        self.fetch("fixtures", _fixtures, partial(self.fixtures.show, "fixtures", "Fixtures"))

    def _show(self, found: tuple[dict[str, str], list[str]]) -> None:
        """Only a draft that has not been touched follows the file."""
        self.saved, workflows = found
        self._note_typing()
        self.drafts = {name: draft for name, draft in self.drafts.items() if draft.edited}
        names = ["all", *self.saved, *self.drafts, *workflows, *STANDING, *filter(None, [self.audience])]
        self.audiences.show(list(dict.fromkeys(names)))

    def _cells(self, name: str) -> list[Part]:
        if name in self.shell.unsaved:
            return [name, ("* not saved", WAITS)]
        return [name, one_line(self.saved.get(name, "")) or (STANDING.get(name, "a workflow"), QUIET)]

    def _chosen(self) -> None:
        self._note_typing()
        self.audience = name = self.audiences.current or "all"
        saved = self.saved.get(name, "")
        self._put(self.drafts.setdefault(name, DirectiveEdit(saved, saved)))

    def _put(self, draft: DirectiveEdit) -> None:
        self.drafts[self.audience] = draft
        if self.editor.text != draft.text:
            self.editor.load_text(draft.text)
            self.editor.move_cursor(self.editor.document.end)
        self._untyped = self.editor.text
        self._mark()

    def _note_typing(self) -> None:
        """The editor makes line ends uniform as it loads a text, and that is no edit."""
        if self.audience in self.drafts and self.editor.text != self._untyped:
            self.drafts[self.audience].text = self._untyped = self.editor.text

    def _mark(self) -> None:
        self.shell.unsaved = [name for name, draft in self.drafts.items() if draft.edited]
        draft = self.drafts[self.audience]
        moved = draft.edited and self.saved.get(self.audience, "") != draft.was
        self.editor.border_title = Content(one_line(self.audience, 60))
        unsaved = "not saved, and changed elsewhere" if moved else "not saved"
        self.editor.border_subtitle = unsaved if draft.edited else ""
        self.audiences.redraw()
        self.footer.redraw()

    def on_text_area_changed(self) -> None:
        if self.audience:
            self._note_typing()
            self._mark()

    def action_edit(self) -> None:
        if self.audience and self.writable():
            self.enter(self.editor)

    def action_save(self) -> None:
        self._note_typing()
        if not self.audience or not self.writable():
            return
        name, draft = self.audience, self.drafts[self.audience]
        text, was = draft.text, draft.was

        def save() -> str | None:
            try:
                self.views.save_directive(name, text, was)
            except EditedElsewhere as conflict:
                return conflict.text
            return None

        async def saved(theirs: str | None) -> None:
            if theirs is not None:
                return await self._settle(name, theirs)
            draft.was = self.saved[name] = text
            self._mark()
            return self.shell.tell(f"Saved. The next call for {name} gets it.")

        self.session.run("save", save, saved)

    async def _settle(self, name: str, theirs: str) -> None:
        def merge() -> None:
            self.audiences.show(self.audiences.rows, name)
            self.saved[name] = theirs
            self._put(DirectiveEdit(theirs, both))

        both = f"{theirs}\n\n{self.drafts[name].text}".strip()
        lines: list[Part] = [
            "Nothing was saved. The file now has:",
            "",
            (one_line(theirs, 400) or "nothing", WAITS),
        ]
        verb = "Put both in the editor, to merge and save"
        await confirm("It was changed elsewhere", lines, verb, merge)

    async def action_discard(self) -> None:
        if self.audience in self.shell.unsaved:
            saved = self.saved.get(self.audience, "")
            lines = [f"The directive for {self.audience} goes back to what the file has."]
            await confirm(
                "Drop your edit?", lines, "Drop it", partial(self._put, DirectiveEdit(saved, saved))
            )

    async def action_create(self) -> None:
        def add(name: str) -> None:
            if name:
                self.audiences.show(list(dict.fromkeys([*self.audiences.rows[:], name])), name)
                self.action_edit()

        if self.writable():
            await InputDialog("Add a directive for this role or workflow", add).open()


def _signal(views: Views) -> Document:
    return Document([views.jumar.scoring.signal().text()])


def _fixtures(views: Views) -> Document:
    lines: list[Text] = []
    for name in views.arenas():
        try:
            split = views.fixtures(name)
        except InputError as error:
            lines += [line((name, "bold")), line((str(error), BAD)), BLANK]
            continue
        counts = (
            f"  {len(split.open)} open, {split.sealed} sealed and not shown, {split.harvested} from past runs"
        )
        lines.append(line((name, "bold"), (counts, QUIET)))
        for fixture in split.open[:LISTED]:
            expected = f" → {one_line(fixture.expected)}" if fixture.expected else ""
            lines.append(line("• ", one_line(fixture.input), (expected, "cyan")))
        more = len(split.open) - LISTED
        lines.append(line((f"and {more} more", QUIET)) if more > 0 else BLANK)
    return Document(lines)
