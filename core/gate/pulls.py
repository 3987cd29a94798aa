"""Pull requests on GitHub: their text, opening each once, and asking what became of it."""

from collections.abc import Mapping
from urllib.parse import urlencode

from msgspec import Struct

from jumar.core.gate import replay_report
from jumar.core.gate.github import GitHub, retried
from jumar.core.store.landings import Publication
from jumar.core.store.proposals import Proposal
from jumar.core.text import one_line, visible
from jumar.core.text.document import escaped
from jumar.core.text.public import inert
from jumar.core.workspace.secrets import Mask, scrub

TITLE, BODY = 256, 60_000  # GitHub takes no longer title, and a body of 65,536 characters
GLANCE = 5  # seconds that a look at a pull request may hold up a command


class Pull(Struct, frozen=True):
    number: int
    html_url: str
    state: str
    body: str | None = None
    merged_at: str | None = None
    merge_commit_sha: str | None = None  # of a trial merge, until it is merged


class Pulls:
    def __init__(self, repo: str, env: Mapping[str, str], *, patient: bool = True) -> None:
        self.github, self.env = GitHub(env), env
        self.url = f"{self.github.api}/repos/{repo}/pulls"
        if not patient:
            self.github.patience, self.github.timeout = 0, GLANCE

    def of_head(self, head: str) -> list[Pull]:
        query = urlencode({"head": head, "state": "all", "per_page": 100})
        return self.github.ask(f"{self.url}?{query}", list[Pull])[0]

    def find(self, proposal: Proposal, sent: Publication) -> Pull | None:
        """The branch's open pull request, whoever opened it. A closed one may be of an earlier branch."""
        if sent.number:
            return self.github.ask(f"{self.url}/{sent.number}", Pull)[0]
        found = self.of_head(sent.head)
        return next((p for p in found if p.state == "open" or _marker(proposal) in (p.body or "")), None)

    def open(self, proposal: Proposal, sent: Publication) -> Pull:
        """It is looked for before each try, since a lost answer may hide a success."""
        mask = Mask(self.env)
        fields = {
            "title": one_line(scrub(mask(proposal.title)), TITLE),
            "body": f"{inert(visible(scrub(mask(describe(proposal))))[:BODY])}\n\n{_marker(proposal)}\n",
            "head": sent.head,
            "base": sent.base,
        }
        return retried(lambda: self.find(proposal, sent) or self.github.write(self.url, Pull, fields))

    def close(self, pull: Pull) -> None:
        self.github.write(f"{self.url}/{pull.number}", Pull, {"state": "closed"}, "PATCH")


def describe(proposal: Proposal) -> str:
    """The evidence. Sealed scores and the examples of a replay stay out, since agents and strangers may read it."""
    parts = [*(f"**Note:** {flag}" for flag in proposal.flags), proposal.body]
    parts += map(replay_report.summary, proposal.replays)
    if rows := [
        (each.attempt or "", each.title, each.evidence.get("Metric", ""), each.label)
        for each in proposal.commits
        if each.evidence
    ]:
        table = [("Attempt", "Commit", "Metric", "Proof"), ("---",) * 4, *rows]
        parts += ["## Commits", "\n".join(f"| {' | '.join(map(escaped, row))} |" for row in table)]
    if proposal.rationale.strip():
        parts += ["## Rationale", proposal.rationale]
    return "\n\n".join(filter(None, map(str.strip, parts)))


def _marker(proposal: Proposal) -> str:
    return f"<!-- jumar:{proposal.id} -->"
