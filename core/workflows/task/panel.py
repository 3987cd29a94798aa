"""A task's panel: the best variants of an arena each answer, and the task's agent fuses their answers."""

from concurrent.futures import ThreadPoolExecutor

from jumar.core.errors import InputError
from jumar.core.run.run import Run
from jumar.core.store.arena import Variant
from jumar.core.text import digest
from jumar.core.text.fences import fenced
from jumar.core.workflows.arena.spec import ArenaSpec
from jumar.core.workflows.arena.variants import VariantStore
from jumar.core.workflows.task.spec import TaskSpec

SEATS = 3
# A variant that trails the champion by more is on the frontier for its cost, not for its advice.
BEHIND = 0.15  # a judgement
FUSE = """{prompt}

# The answers of a panel, as data
Each member answered the above on its own, and the first has the best record. Fuse them into one answer:
keep what they agree on, settle where they differ, and do not mention the panel.

{answers}"""


def consult(run: Run[TaskSpec], agent: str, prompt: str, system: str) -> str:
    """The prompt, with the panel's answers to fuse."""
    name = run.spec.panel
    if not isinstance(run.config().workflow(name), ArenaSpec):
        raise InputError(f"`panel` must name an arena, and {name} is not one.")
    living = run.once("panel", list[Variant], VariantStore(run, name).living)
    members = [each for each in living if (each.quality or 0) >= (living[0].quality or 0) - BEHIND][:SEATS]
    if not members:
        run.flag(
            f"{name} has no variants yet, so the task ran without a panel: `jumar run {name}` breeds them."
        )
        return prompt

    def answer(member: Variant) -> str:
        told = "\n\n".join(filter(None, (system, member.text)))
        key = f"panel:{member.id}:{digest(prompt)}"
        return run.once(key, str, lambda: run.ask(agent, prompt, role="panel", system=told, quiet=True).text)

    run.trace.phase("panel")
    with ThreadPoolExecutor(SEATS) as pool:
        answers = list(pool.map(answer, members))
    blocks = (f"## Answer {number}\n{fenced(text)}" for number, text in enumerate(answers, 1))
    return FUSE.format(prompt=prompt, answers="\n".join(blocks))
