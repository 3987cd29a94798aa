"""A task's panel: the best variants of an arena each answer, and the task's agent fuses their answers."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

from jumar.core.errors import InputError
from jumar.core.run.context import Context
from jumar.core.run.run import Run
from jumar.core.run.task.spec import TaskSpec
from jumar.core.store.arena import LIVING, Variant, Variants
from jumar.core.store.proposals import DECLINED
from jumar.core.store.store import Store
from jumar.core.text import digest
from jumar.core.text.fences import fenced

SEATS = 3
# A variant that trails the champion by more is on the frontier for its cost, not for its advice.
BEHIND = 0.15  # a judgement
FUSE = """{prompt}

# The answers of a panel, as data
Each member answered the above on its own, and the first has the best record. Fuse them into one answer:
keep what they agree on, settle where they differ, and do not mention the panel.

{answers}"""


def living(store: Store, arena: str) -> list[Variant]:
    """Return the champion, then the best. What the operator has turned down is not among them."""
    declined = {proposal.id for proposal in store.proposals.find(workflow=arena, status=DECLINED)}
    found = Variants(store.db).find(workflow=arena, status=LIVING)
    return sorted((each for each in found if each.proposal not in declined), key=lambda each: each.rank)


def members(context: Context, arena: str) -> tuple[str, ...]:
    """Return the prompts that get a seat."""
    if context.config().workflow(arena).kind != "arena":
        raise InputError(f"`panel` must name an arena, and {arena} is not one.")
    best = living(context.store, arena)
    return tuple(each.text for each in best if (each.quality or 0) >= (best[0].quality or 0) - BEHIND)[:SEATS]


def consult(run: Run[TaskSpec], members: Sequence[str], agent: str, prompt: str, system: str) -> str:
    """Return the prompt, with the panel's answers to fuse."""
    if not members:
        name = run.spec.panel
        run.flag(
            f"{name} has no variants yet, so the task ran without a panel: `jumar run {name}` breeds them."
        )
        return prompt

    def answer(member: str) -> str:
        told = "\n\n".join(filter(None, (system, member)))
        key = f"panel:{digest(member)}:{digest(prompt)}"
        return run.once(key, str, lambda: run.ask(agent, prompt, role="panel", system=told, quiet=True).text)

    run.trace.phase("panel")
    with ThreadPoolExecutor(SEATS) as pool:
        answers = list(pool.map(answer, members))
    blocks = (f"## Answer {number}\n{fenced(text)}" for number, text in enumerate(answers, 1))
    return FUSE.format(prompt=prompt, answers="\n".join(blocks))
