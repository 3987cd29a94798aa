"""What a revision run was asked to do."""

from msgspec import Struct

from jumar.core.store.landings import Place


class RevisionTask(Struct, frozen=True, omit_defaults=True):
    """The event of a revision run. With only a `proposal`, it asks for that to be measured if it is stale."""

    proposal: str
    pick: str = ""  # the commits to keep, with spaces between them
    reject: str | None = None  # with `pick`: the reason for which the others are rejected
    note: str = ""  # what `agent` is to change, in `commit` or else in the whole
    commit: str = ""
    agent: str = ""
    approve: Place | None = None  # where it lands once it has passed
    branch: str = ""
    despite: str = ""  # set if the operator approved it in the knowledge of a loss
