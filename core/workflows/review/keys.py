"""The keys of a review's proposals."""

from enum import StrEnum

from jumar.core.store.proposals import Proposal


class Topic(StrEnum):
    """What a proposal is about. Its key is the topic and a subject, and no other code takes a key apart."""

    VERDICT = "verdict"  # ends an experiment
    DRAFT = "draft"  # gives a track a candidate
    FIX = "fix"  # mends a file
    BACKLOG = "backlog"  # recommends what no edit can carry out

    def key(self, subject: str) -> str:
        return f"{self}:{subject}"

    def subject(self, proposal: Proposal) -> str | None:
        """Return what a proposal of this topic is about, and None for any other."""
        topic, _, subject = proposal.key.partition(":")
        return subject if topic == self else None


def edits_routing(proposal: Proposal) -> bool:
    return bool(Topic.VERDICT.subject(proposal) or Topic.DRAFT.subject(proposal))
