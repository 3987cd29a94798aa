"""The question whether to trust a project, under all that its config asks for."""

from jumar.core.supervisor import Trust
from jumar.tui.grants import NEW, grant_lines
from jumar.tui.screens.dialogs import Dialog, Then, card
from jumar.tui.widgets.documents import Document
from jumar.tui.widgets.keys import key
from jumar.tui.widgets.pager import Pager
from jumar.tui.widgets.text import WAITS, keys, line


class TrustDialog(Dialog):
    """Only `y` says yes: an Enter that was typed ahead must not."""

    BINDINGS = [key("y", "yes"), key("n,q", "close")]

    def __init__(self, trust: Trust, yes: Then | None) -> None:
        """Without `yes`, the dialog only shows the grants."""
        self.yes = yes
        texts = grant_lines(trust.grants, new=trust.withheld if trust.given else ())
        texts.sort(key=lambda text: not text.startswith(NEW))
        lines = [line((text, f"bold {WAITS}" if text.startswith(NEW) else "")) for text in texts]
        document = Document(lines or ["It asks for nothing outside containment."])
        if trust.trusted:
            title, said = "This project is trusted", "If the config asks for more, jumar asks you again."
        elif trust.given:
            title, said = "Trust what is new?", "Until you do, it is held back, with all triggers and notify."
        else:
            title, said = "Trust this project?", "Until you do, all this is held back. Looking is safe."
        answers = [("y", "trust it"), ("n", "not now")] if yes else [("Esc", "close")]
        question = card(title, line(said), keys([*answers, ("j k", "scroll")]))
        super().__init__(Pager("grants", "What jumar.toml asks for", document=document), question)

    async def action_yes(self) -> None:
        if self.yes:
            await self.close_and(self.yes)
