"""A config's grants in words, for the commands and the app."""

from collections.abc import Collection, Sequence

from jumar.core.supervisor import Grant
from jumar.core.supervisor.text import visible

NEW = "new: "
MOST = 8  # lines of a reminder


def grant_lines(grants: Sequence[Grant], new: Collection[Grant] = ()) -> list[str]:
    """A line for each grant, but for those that a workflow merely has from the settings."""
    shared = {(grant.text, grant in new) for grant in grants if grant.owner == "settings"}
    return [
        f"{NEW if grant in new else ''}[{grant.owner}] {visible(grant.text)}".replace("\n", "\\n")
        for grant in grants
        if grant.owner == "settings" or (grant.text, grant in new) not in shared
    ]


def held_back(withheld: Sequence[Grant]) -> str:
    lines = grant_lines(withheld)
    if len(lines) > MOST:
        lines[MOST - 1 :] = [f"and {len(lines) - MOST + 1} more, which `jumar trust --show` lists"]
    opening = "Held back, with all triggers and `notify`, until you run `jumar trust`:"
    return "\n  ".join([opening, *lines])
