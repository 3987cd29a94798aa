"""The one edit step: have the files changed, commit them, check the policy, and retry with the reason."""

from collections.abc import Callable, Collection, Sequence
from functools import partial
from itertools import islice
from typing import Any, Protocol

from msgspec import Struct

from jumar.core.gate.policy import Policy
from jumar.core.run.retry import Objection, retry_with_feedback
from jumar.core.run.run import Run
from jumar.core.text import one_line
from jumar.core.workspace.worktrees.screening import Screen, Unfit

PROFILES = (".prof", ".pstats", ".lprof", "perf.data")
STRAY = (*PROFILES, ".log", "nohup.out", ".bak", ".orig", ".rej", ".tmp", ".swp")
MOST_STRAYS = 500  # more are no accident, and go before the policy


class Editable(Protocol):
    """Files that can become a commit, as a worktree's can."""

    commit: str

    def checkout(self, commit: str) -> None: ...

    def snapshot(
        self, message: str, *, parent: str, exclude: Sequence[str], screen: Screen
    ) -> str | None: ...


class Edit(Struct):
    """What came of the last round. Its commit stands even if it was refused, so that the operator can see it."""

    parent: str
    commit: str | None = None  # None if nothing changed, or if the edits could not be stored
    reply: str = ""
    subject: str = ""
    rounds: int = 0
    refusals: list[str] = []  # the policy's, of every round
    refused: bool = False
    objection: str = ""  # why the edit was not accepted, if it was not


def first_line(reply: str, width: int = 72) -> str:
    return one_line(reply.strip().partition("\n")[0].strip("#* "), width)


def edit(
    run: Run[Any],
    files: Editable,
    change: Callable[[str, Callable[[], None]], str],
    policy: Policy,
    *,
    accept: Callable[[Edit], None] = lambda _: None,
    rounds: int = 3,
    subject: Callable[[str], str] = first_line,
    trailer: str = "",
    exclude: Sequence[str] = (),
    tidy: bool = False,
    on_reset: Callable[[], None] = lambda: None,
) -> Edit:
    """Make a candidate on the commit that `files` hold.

    `change` gets the feedback on the last round and a function that undoes a failed call, and returns the reply.
    An edit that the policy refuses is undone. One to which `accept` raises an Objection stays, to be repaired.
    New logs, profiles and backups are left out where they are out of scope, and with `tidy` in scope too.
    """
    made, allowed = Edit(files.commit), files.commit

    def reset() -> None:
        files.checkout(allowed)
        on_reset()

    def refusal() -> str | None:
        message = f"{made.subject}\n\n{trailer}".strip()
        screen = Screen(run.mask, policy.closed, partial(_strays, policy, tidy))
        try:
            made.commit = files.snapshot(message, parent=made.parent, exclude=exclude, screen=screen)
        except Unfit as error:
            made.commit = None
            return str(error)
        if not made.commit:
            return None
        run.hold(made.commit)
        return policy.refusal(made.parent, made.commit, run.git.diff(made.parent, made.commit))

    def round(feedback: str) -> None:
        nonlocal allowed
        if made.refused:
            reset()
        made.reply, made.rounds = run.mask(change(feedback, reset)), made.rounds + 1
        made.subject = subject(made.reply) or f"Edit by {run.name}"
        made.refused = bool(reason := refusal())
        if reason:
            run.trace.heading("refused", reason)
            made.refusals.append(reason)
            raise Objection(f"Your edit was refused, and the files are as they were before it. {reason}")
        allowed = made.commit or made.parent
        accept(made)

    try:
        retry_with_feedback(round, rounds)
    except Objection as objection:
        made.objection = made.refusals[-1] if made.refused else str(objection)
    return made


def _strays(policy: Policy, tidy: bool, new: Collection[str]) -> set[str]:
    """The new files that an agent's own trials have left behind, unless the scope asks for their kind."""
    kinds = tuple(kind for kind in STRAY if not any(glob.endswith(kind) for glob in policy.rules.scope))
    found = (name for name in sorted(new) if name.endswith(kinds))
    return set(
        islice((name for name in found if tidy or policy.closed(policy.project.local(name))), MOST_STRAYS)
    )
