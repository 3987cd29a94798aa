"""The typed keys of facts, which are small pieces of state that outlive runs."""

from dataclasses import dataclass
from typing import Generic, TypeVar

T = TypeVar("T")


@dataclass(frozen=True)
class Key(Generic[T]):
    """The name of a fact, and the type of its value."""

    name: str
    type: type[T]

    def of(self, subject: str) -> "Key[T]":
        """The key of this fact about one subject, such as a workflow."""
        return Key(f"{self.name}:{subject}", self.type)


PROBLEM = Key("problem", str)  # by source: what is wrong with a file or a trigger
STATE = Key("state", str)  # by task: the run whose state the next one starts from
DIRECTION = Key("direction", str)  # by search: whether its metric is better "higher" or "lower"
DISMISSED = Key("dismissed", list[str])  # by topic: the items that the operator has taken off their list
SHARED = Key("shared", bool)  # by proposal or run: a bundle has put it in another clone too
