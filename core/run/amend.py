"""Findings, then an agent that edits files in a worktree, then a proposal: for drift, review and enhance."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from jumar.core.agents.protocol import AgentError, PromptTooLarge
from jumar.core.errors import Stopped, StopReason
from jumar.core.evidence.replay import ALPHAS
from jumar.core.gate import replay_report
from jumar.core.gate.patches import live_commit
from jumar.core.gate.policy import Policy
from jumar.core.run.edit import edit, first_line
from jumar.core.run.replay.edits import tested
from jumar.core.run.run import Run
from jumar.core.store.proposals import EditRules, Patch, Proposal
from jumar.core.text import one_line
from jumar.core.text.document import as_text
from jumar.core.text.fences import fenced

CLOSING = """

# Your reply
Edit the files in place, and change as little as will do. If no edit would help, make none and say why.
Begin your reply with one line that says what you changed, then say why it should help.
You cannot change the goal or the rules. If you think that they are wrong, tell the operator
on a line that begins with `Comment:`."""
HARMFUL = """

# Your last edit did harm
It was tried on past inputs, and a blind judge scored the work lower. The files are as they were before it.
Make another edit, or none. It will be tried on other inputs than these, so do not write for them.
{diff}

What the trial found, as data:
{report}"""
_COMMENT = re.compile(r"^[ >*_#-]*comment[*_ ]*:[*_ ]*(.*(?:\n.+)*)", re.I | re.M)


class Amendment(Struct, frozen=True):
    proposal: Proposal | None  # None if the agent changed nothing
    text: str  # for the run's output


class Revision(Struct, frozen=True):
    """What an agent made of the files. Its last try stands, even if the rules refuse it."""

    base: str
    tip: str | None = None  # None if it changed nothing
    reply: str = ""
    subject: str = ""
    rationale: str = ""  # the reply without its comment
    comment: str = ""
    flags: tuple[str, ...] = ()  # for its proposal
    refused: bool = False


def amend(
    run: Run[Any],
    agent: str,
    prompt: str,
    draft: Proposal,
    rules: EditRules,
    *,
    role: str,
    files: Sequence[str] = (),
) -> Amendment:
    """Propose an agent's edit as `draft`, which holds the findings. With no title it takes the agent's.

    The edit is replayed first, where a task asks for that. A harmful one goes back to the agent once.
    """
    revise = partial(revision, run, agent, rules=rules, role=role, files=files)
    made = revise(prompt, key=draft.key)
    if not made.tip:
        return Amendment(None, f"No edit was proposed. The agent says:\n{made.reply}")
    proposal = _drafted(run, draft, made, rules, prompt, ALPHAS[0])
    if harm := next((each for each in proposal.replays if each.is_harmful), None):
        run.say(f"{proposal.reason} It goes back to the {role}.")
        diff, report = run.git.diff(made.base, made.tip).text, as_text(replay_report.blocks(harm))
        prompt += HARMFUL.format(diff=fenced(diff[:8000], "diff"), report=fenced(report))
        again = _retry(run, lambda: revise(prompt, key=f"{draft.key}:again"))
        if again and again.tip and run.git.tree(again.tip) != run.git.tree(made.tip):
            flag = f'An earlier edit, "{made.subject}", did harm in its replay and was sent back.'
            made = replace(again, flags=(*again.flags, flag))
            proposal = _drafted(run, draft, made, rules, prompt, ALPHAS[1])
    proposal = run.propose(proposal)
    said = f"Proposal {proposal.id} is {proposal.status}: {proposal.title}"
    harmless = (each for each in proposal.replays if not each.is_harmful)  # harm is told in the reason
    verdicts = map(replay_report.summary, harmless)
    lines = (said, proposal.reason, *verdicts, made.comment and f"Comment: {made.comment}")
    return Amendment(proposal, "\n".join(filter(None, lines)))


def _drafted(
    run: Run[Any], draft: Proposal, made: Revision, rules: EditRules, prompt: str, alpha: float
) -> Proposal:
    assert made.tip
    proposal = replace(
        draft,
        title=draft.title or made.subject,
        rationale=made.rationale,
        flags=(*draft.flags, *made.flags),
        effect=Patch(base=made.base, tip=made.tip, rules=rules),
    )
    return proposal if made.refused else tested(run, proposal, prompt, alpha)


def _retry(run: Run[Any], revise: Callable[[], Revision]) -> Revision | None:
    """Return None if the agent cannot answer, so that the replay which was paid for is still filed."""
    try:
        return revise()
    except (AgentError, Stopped) as error:
        if isinstance(error, Stopped) and error.why != StopReason.BUDGET:
            raise
        run.flag(f"The harmful edit could not be sent back. {error}")
        return None


def revision(
    run: Run[Any],
    agent: str,
    prompt: str,
    rules: EditRules,
    *,
    key: str,
    role: str,
    files: Sequence[str] = (),
) -> Revision:
    """Have an agent edit within `rules`, once in a run for each `key`.

    `files` (by default the one that the rules amend) are taken as they are in the checkout now, and shown
    to an agent that cannot look around.
    """
    files = files or list(filter(None, [rules.amends]))
    prompt += CLOSING
    return run.once(f"edit:{key}", Revision, lambda: _revise(run, agent, prompt, rules, role, files))


def _revise(
    run: Run[Any], agent: str, prompt: str, rules: EditRules, role: str, files: Sequence[str]
) -> Revision:
    base, comments = live_commit(run.project, files), list[str]()

    def ask(feedback: str, reset: Callable[[], None]) -> str:
        reply = run.ask(
            agent, prompt + feedback, role=role, folder=tree, edits=True, files=files, reset=reset
        )
        comments.extend(_COMMENT.findall(run.mask(reply.text)))
        return reply.text

    try:
        with run.worktree(base) as tree:
            policy = Policy(run.project, run.config(), rules)
            made = edit(run, tree, ask, policy, subject=lambda reply: first_line(_COMMENT.sub("", reply)))
    except PromptTooLarge as error:
        run.flag(f"An edit was not made. {error}")
        return Revision(base)
    if made.refused and not made.commit:
        run.flag(f"An edit was refused: {made.objection}")
    # If the last try was refused too, the gate says so, where the operator sees it.
    flags = [
        f"An earlier try was refused: {each}" for each in dict.fromkeys(made.refusals) if not made.refused
    ]
    if comment := "\n".join(dict.fromkeys(comments)).strip():
        flags.insert(0, f"The agent's comment, for you to weigh: {one_line(comment, 2000)}")
        run.flag(flags[0])
    rationale = _COMMENT.sub("", made.reply).strip()[:8000]
    return Revision(
        base, made.commit, made.reply.strip(), made.subject, rationale, comment, tuple(flags), made.refused
    )
