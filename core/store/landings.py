"""Where an approved patch goes: onto its branch, a new one, or into a pull request."""

from enum import StrEnum

from msgspec import Struct


class Landing(Struct, frozen=True):
    """A move of a branch."""

    branch: str
    before: str
    after: str

    @property
    def where(self) -> str:
        return f"{self.branch.removeprefix('refs/heads/')} at {self.after[:7]}"


class Place(StrEnum):
    HERE = "here"
    BRANCH = "branch"
    PULL_REQUEST = "pr"


class Destination(Struct, frozen=True):
    """Where an approved patch goes."""

    place: Place
    branch: str = ""  # the name of the new branch, if the operator chose one


class Publication(Struct, frozen=True, kw_only=True):
    """The commits from `before` to `after`, on a branch of their own. Only a pull request has a `repo`."""

    branch: str
    before: str = ""
    after: str = ""
    remote: str = ""  # that the branch is pushed to
    owner: str = ""  # of that remote's repository, which may be a fork
    repo: str = ""
    base: str = ""  # the branch of `repo` to merge into
    number: int = 0  # of the pull request, once it is open
    merged: str = ""  # the commit that GitHub merged it as

    @property
    def ref(self) -> str:
        return f"refs/heads/{self.branch}"

    @property
    def head(self) -> str:
        return f"{self.owner}:{self.branch}"
