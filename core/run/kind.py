"""What a kind of workflow tells the engine about itself."""

from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager
from typing import Any

from msgspec import Struct

from jumar.core.run.context import Context, Tables
from jumar.core.run.edit import Editable
from jumar.core.run.run import Result, Run
from jumar.core.store.aims import Finding
from jumar.core.store.proposals import EditRules, Patch, Proposal
from jumar.core.workspace.worktrees import Folder

Compare = Callable[[Run[Any], str, str], Result]
"""Gives a verdict on the second commit against the first. Its summary is what `compare --json` prints."""


class Remeasured(Struct, frozen=True):
    """A proposal that says only what has just been measured on its commits."""

    proposal: Proposal
    objection: str = ""  # why it may not land
    doubt: str = ""  # why its gain is not proven


class Reviser(Struct, frozen=True):
    """How a kind guards and measures a proposal's commits afresh. The callables are given its spec."""

    revise: Callable[[Run[Any], Proposal], Remeasured]
    changed: Callable[[Any, Proposal], list[str]]  # the keys that are not as the proposal was measured under
    needs_base: Callable[[Any], bool]  # whether a rule compares with the base, so that a new base voids it
    commands: Callable[[Any], Iterable[str]]  # those that `revise` runs


class Editing(Struct, frozen=True):
    """The rules under which an agent revises a kind's patch."""

    rules: EditRules
    role: str = "reviser"
    refusal: Callable[[str], str | None] = lambda _: None  # of a commit on the patch's tip
    place: Callable[[], AbstractContextManager[tuple[Editable, Folder]]] | None = None  # if not a worktree
    measured: Callable[[Proposal], Proposal] = lambda revised: revised  # for a kind with no Reviser


class Kind(Struct, frozen=True):
    run: Callable[[Run[Any]], Result]
    check: Callable[[Run[Any]], Iterable[str]] = lambda _: ()  # the lines that `jumar check` prints
    tables: Tables = ()  # those that it writes
    due: Callable[[Context, str, Any], bool] = lambda *_: False  # given a workflow's name and spec
    prepare: Callable[[Run[Any]], None] = lambda _: None  # offers what an earlier run could not
    preflight: Callable[[Run[Any]], None] = lambda _: None  # quick: raises if a run could not begin now
    compare: Compare | None = None
    reviser: Reviser | None = None
    editing: Callable[[Run[Any], Patch], Editing] = lambda _, patch: Editing(patch.rules)


class FollowUp(Struct, frozen=True):
    """How to find out whether an applied change helped."""

    due: Callable[[Context, Proposal], bool]  # cheap: whether there is enough to judge by
    judge: Callable[[Run[Any], Proposal], Finding]
    tables: Tables = ()
