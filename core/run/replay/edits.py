"""What is replayed: a patch before it is offered, or the operator's own edit."""

import tomllib
from contextlib import suppress
from typing import Any

import msgspec
from msgspec.structs import replace

from jumar.core.config.parser import FILE, Config
from jumar.core.errors import InputError
from jumar.core.evidence.replay import ALPHAS
from jumar.core.gate import replay_report
from jumar.core.program.parser import parse_program
from jumar.core.run.agreement import doubts
from jumar.core.run.programs import guided_by
from jumar.core.run.replay.pairs import replay
from jumar.core.run.run import Result, Run
from jumar.core.run.task.setup import Task, spec_of, task_of
from jumar.core.run.task.spec import TaskSpec
from jumar.core.store.proposals import Proposal, ProposalStatus
from jumar.core.store.replays import Ending
from jumar.core.text.document import as_text


def replayed_tasks(config: Config) -> list[str]:
    return [name for name, spec in config.workflows.items() if isinstance(spec, TaskSpec) and spec.replay]


def tested(run: Run[Any], proposal: Proposal, shown: str, alpha: float = ALPHAS[0]) -> Proposal:
    """Return a patch's proposal with a replay of each task whose instructions it edits. One that harms is refused.

    `shown` is what its author was told. The inputs of the runs that it draws on are not used.
    """
    patch, config, watched = proposal.patch, run.config(), list(run.spec.workflows())
    guided = guided_by(run.project.root, config, patch.rules.amends) if patch.rules.amends else []
    for name in sorted(replayed_tasks(config), key=lambda name: name not in watched):
        try:
            old, new = _versions(run, name, patch.base, patch.tip)
        except InputError as error:
            proposal = _flagged(proposal, f"{name} could not be replayed. {error}")
            continue
        if replace(old, commit="") == replace(new, commit="") and not (old.agent and name in guided):
            continue
        found = replay(run, old, new, shown=shown, alpha=alpha)
        patch = replace(patch, replays=(*patch.replays, found))
        proposal = _flagged(replace(proposal, effect=patch), *doubts(run.store, name))
        if found.is_harmful:
            reason = f"It did harm in a replay of {name}. {replay_report.verdict(found)}"
            return replace(proposal, status=ProposalStatus.REFUSED, reason=reason)
        if not found.is_gain:
            proposal = _flagged(proposal, f"The replay of {name} did not prove a gain.")
    return proposal


def _flagged(proposal: Proposal, *flags: str) -> Proposal:
    return replace(proposal, flags=tuple(dict.fromkeys((*proposal.flags, *flags))))


def compare(run: Run[Any], name: str, a: str, b: str) -> Result:
    """Replay a task at the commit `b` against `a`."""
    if run.git.tree(a) == run.git.tree(b):
        raise InputError(
            "Both have the same files, so a replay would only cost: edit the program or the prompt."
        )
    old, new = _versions(run, name, a, b)
    (before, old_prompt), (after, new_prompt) = (_config_at(run, name, commit) for commit in (a, b))
    if old_prompt and new_prompt and old_prompt != new_prompt:
        old, new = replace(old, template=old_prompt), replace(new, template=new_prompt)
    if before != after:
        run.flag(
            f"Of the changes in {FILE}, only the task's `prompt` is tested: both sides have today's settings."
        )
    found = replay(run, old, new)
    if not (quality := found.quality).n:
        why = f"{name} has no past input to replay: run it first." if found.ending == Ending.INPUTS else ""
        raise InputError(found.error or why or "No pair of runs could be judged: read the transcript.")
    for doubt in doubts(run.store, name):
        run.flag(doubt)
    summary = {"verdict": quality.verdict, "before": quality.before, "after": quality.after}
    summary |= {"low": quality.low, "high": quality.high, "pairs": quality.n, "metrics": {}}
    return Result(
        as_text(replay_report.blocks(found)) + "\n", summary | {"replay": msgspec.to_builtins(found)}
    )


def _versions(run: Run[Any], name: str, *commits: str) -> list[Task]:
    """Return the task at two commits. One that lacks the program runs without any."""
    edited = [run.project.local(path) for path in run.git.diff(*commits).paths]
    tasks, file = [task_of(run, name, commit, edited) for commit in commits], spec_of(run, name).program_file
    texts = [run.git.read(commit, run.project.prefix + file) for commit in commits] if file in edited else []
    if None not in texts:
        return tasks
    programs = (parse_program(text).text if text else "" for text in texts)
    return [replace(task, program=program) for task, program in zip(tasks, programs, strict=True)]


def _config_at(run: Run[Any], name: str, commit: str) -> tuple[dict[str, Any], str]:
    """Return a commit's config without the task's `prompt`, and that prompt."""
    with suppress(tomllib.TOMLDecodeError, AttributeError):
        config = tomllib.loads(run.git.read(commit, run.project.prefix + FILE) or "")
        return config, str(config.get("workflows", {}).get(name, {}).pop("prompt", ""))
    return {}, ""
