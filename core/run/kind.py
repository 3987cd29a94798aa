"""What a kind of workflow tells the engine about itself."""

from collections.abc import Callable, Iterable
from typing import Any

from msgspec import Struct

from jumar.core.run.context import Context, Tables
from jumar.core.run.run import Result, Run
from jumar.core.store.proposals import Finding, Proposal


class Kind(Struct, frozen=True):
    run: Callable[[Run[Any]], Result]
    check: Callable[[Run[Any]], Iterable[str]] = lambda _: ()  # the lines that `jumar check` prints
    tables: Tables = ()  # those that it writes
    due: Callable[[Context, str, Any], bool] = lambda *_: False  # given a workflow's name and spec


class FollowUp(Struct, frozen=True):
    """How to find out whether an applied change helped."""

    due: Callable[[Context, Proposal], bool]  # cheap: whether there is enough to judge by
    judge: Callable[[Run[Any], Proposal], Finding]
    tables: Tables = ()
