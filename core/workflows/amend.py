"""Findings, then an agent that edits files in a worktree, then a proposal: for drift, review and enhance."""

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from jumar.core.formats.text import one_line
from jumar.core.proposals.patches import live_commit
from jumar.core.proposals.policy import Policy
from jumar.core.run.retry import Objection, insist
from jumar.core.run.run import Run
from jumar.core.store.proposals import Patch, Proposal, Rules

CLOSING = """

# Your reply
Edit the files in place, and change as little as will do. If no edit would help, make none and say why.
Begin your reply with one line that says what you changed, then say why it should help.
You cannot change the goal or the rules. If you think that they are wrong, tell the operator
on a line that begins with `Comment:`."""
_COMMENT = re.compile(r"^[ >*_#-]*comment[*_ ]*:[*_ ]*(.*(?:\n.+)*)", re.I | re.M)


class Amendment(Struct, frozen=True):
    proposal: Proposal | None  # None if the agent changed nothing; `refused` if it kept breaking the rules
    reply: str
    comment: str  # what the agent has to say about the goal

    @property
    def text(self) -> str:
        """For the run's output."""
        if not (proposal := self.proposal):
            return f"No edit was proposed. The agent says:\n{self.reply}"
        said = f"Proposal {proposal.id} is {proposal.status}: {proposal.title}"
        return "\n".join(filter(None, (said, proposal.reason, self.comment and f"Comment: {self.comment}")))


class _Work(Struct):
    base: str
    tip: str | None = None
    reply: str = ""
    refusals: list[str] = []


def amend(
    run: Run[Any],
    agent: str,
    prompt: str,
    draft: Proposal,
    rules: Rules,
    *,
    role: str,
    files: Sequence[str] = (),
) -> Amendment:
    """Have an agent edit within `rules`, and propose the result as `draft`, which holds the findings.

    `files` (by default the one that the rules amend) are taken as they are in the checkout now, and shown
    to an agent that cannot look around. A draft with no title gets the first line of the reply.
    Two calls in one run need drafts with different keys.
    """
    files = files or [rules.amends] * bool(rules.amends)
    work = run.once(
        f"amend:{draft.key}", _Work, lambda: _edit(run, agent, prompt + CLOSING, rules, role, files)
    )
    comment = "\n".join(_COMMENT.findall(work.reply)).strip()
    flags = [f"The agent's comment, for you to weigh: {one_line(comment, 2000)}"] * bool(comment)
    for flag in flags:
        run.flag(flag)
    if not work.tip:
        return Amendment(None, work.reply, comment)
    flags += [f"An earlier try was refused: {reason}" for reason in dict.fromkeys(work.refusals)]
    proposal = replace(
        draft,
        title=draft.title or _subject(work.reply, run.name),
        rationale=_COMMENT.sub("", work.reply).strip()[:8000],
        flags=(*draft.flags, *flags),
        effect=Patch(base=work.base, tip=work.tip, rules=rules),
    )
    return Amendment(run.propose(proposal), work.reply, comment)


def _edit(run: Run[Any], agent: str, prompt: str, rules: Rules, role: str, files: Sequence[str]) -> _Work:
    work = _Work(live_commit(run.project, files))
    policy = Policy(run.project, run.services.live.config(), rules)

    def attempt(objection: str) -> None:
        with run.worktree(work.base) as tree:
            reply = run.ask(
                agent,
                prompt + objection,
                role=role,
                folder=tree,
                edits=True,
                files=files,
                reset=lambda: tree.checkout(work.base),
            )
            work.reply = run.mask(reply.text).strip()
            work.tip = tree.snapshot(_subject(work.reply, run.name))
        if not work.tip:
            return
        run.git.point(f"refs/jumar/{run.id}/{work.tip[:12]}", work.tip)
        if reason := policy.refusal(work.base, work.tip, run.git.diff(work.base, work.tip)):
            run.say(f"The edit is refused: {reason}")
            work.refusals.append(reason)
            raise Objection(f"Your edit was refused, and the files are as they were before it. {reason}")

    with suppress(Objection):  # the gate then refuses the last try, where the operator sees it
        insist(attempt)
        return work
    work.refusals.clear()
    return work


def _subject(reply: str, workflow: str) -> str:
    first = _COMMENT.sub("", reply).strip().partition("\n")[0]
    return one_line(first.strip("#* "), 72) or f"Edit by {workflow}"
