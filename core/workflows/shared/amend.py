"""Findings, then an agent that edits files in a worktree, then a proposal: for drift, review and enhance."""

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, NoReturn

from msgspec import Struct
from msgspec.structs import replace

from jumar.core.agents.protocol import PromptTooLarge
from jumar.core.gate.patches import live_commit
from jumar.core.gate.policy import Policy
from jumar.core.run.retry import Objection, retry_with_feedback
from jumar.core.run.run import Run
from jumar.core.store.proposals import Patch, Proposal, Rules
from jumar.core.text import one_line
from jumar.core.workspace.worktrees.screening import Screen, Unfit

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


class Edit(Struct):
    """What an agent made of the files. Its last try stands, even if the rules refuse it."""

    base: str
    tip: str | None = None  # None if it changed nothing
    reply: str = ""
    subject: str = ""
    rationale: str = ""  # the reply without its comment
    comment: str = ""
    flags: tuple[str, ...] = ()  # for its proposal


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
    """Propose an agent's `edit` as `draft`, which holds the findings. With no title it takes the agent's."""
    made = edit(run, agent, prompt, rules, key=draft.key, role=role, files=files)
    if not made.tip:
        return Amendment(None, made.reply, made.comment)
    proposal = replace(
        draft,
        title=draft.title or made.subject,
        rationale=made.rationale,
        flags=(*draft.flags, *made.flags),
        effect=Patch(base=made.base, tip=made.tip, rules=rules),
    )
    return Amendment(run.propose(proposal), made.reply, made.comment)


def edit(
    run: Run[Any], agent: str, prompt: str, rules: Rules, *, key: str, role: str, files: Sequence[str] = ()
) -> Edit:
    """Have an agent edit within `rules`, once in a run for each `key`.

    `files` (by default the one that the rules amend) are taken as they are in the checkout now, and shown
    to an agent that cannot look around.
    """
    files = files or [rules.amends] * bool(rules.amends)
    return run.once(f"edit:{key}", Edit, lambda: _edit(run, agent, prompt + CLOSING, rules, role, files))


def _edit(run: Run[Any], agent: str, prompt: str, rules: Rules, role: str, files: Sequence[str]) -> Edit:
    made = Edit(live_commit(run.project, files))
    policy = Policy(run.project, run.services.live.config(), rules)
    refusals: list[str] = []
    comments: list[str] = []

    def refuse(reason: str) -> NoReturn:
        run.say(f"The edit is refused: {reason}")
        refusals.append(reason)
        made.flags = ()
        raise Objection(f"Your edit was refused, and the files are as they were before it. {reason}")

    def attempt(objection: str) -> None:
        with run.worktree(made.base) as tree:
            reply = run.ask(
                agent,
                prompt + objection,
                role=role,
                folder=tree,
                edits=True,
                files=files,
                reset=lambda: tree.checkout(made.base),
            )
            made.reply = run.mask(reply.text).strip()
            made.rationale = _COMMENT.sub("", made.reply).strip()[:8000]
            made.subject = (
                one_line(made.rationale.partition("\n")[0].strip("#* "), 72) or f"Edit by {run.name}"
            )
            comments.extend(_COMMENT.findall(made.reply))
            try:
                made.tip = tree.snapshot(made.subject, screen=Screen(run.mask, policy.closed))
            except Unfit as error:
                made.tip = None
                run.flag(f"An edit was refused: {error}")
                refuse(str(error))
        made.flags = tuple(f"An earlier try was refused: {reason}" for reason in dict.fromkeys(refusals))
        if not made.tip:
            return
        run.git.point(f"refs/jumar/{run.id}/{made.tip[:12]}", made.tip)
        if reason := policy.refusal(made.base, made.tip, run.git.diff(made.base, made.tip)):
            refuse(reason)

    try:
        with suppress(Objection):  # the gate then refuses the last try, where the operator sees it
            retry_with_feedback(attempt)
    except PromptTooLarge as error:
        run.flag(f"An edit was not made. {error}")
    if comment := "\n".join(dict.fromkeys(comments)).strip():
        flag = f"The agent's comment, for you to weigh: {one_line(comment, 2000)}"
        made.comment, made.flags = comment, (flag, *made.flags)
        run.flag(flag)
    return made
