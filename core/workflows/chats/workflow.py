"""Chats: this project's chats with coding agents become runs, for `evaluate` and `drift` to read. No model is asked."""

import os
from collections import Counter
from collections.abc import Iterator
from datetime import date

from jumar.core.agents.coding import CodingAgent
from jumar.core.agents.prices import CHARACTERS_A_TOKEN, priced, total
from jumar.core.agents.protocol import Usage
from jumar.core.config.specs import MonitorSpec
from jumar.core.run.kind import Kind
from jumar.core.run.run import Result, Run
from jumar.core.store.runs import CHAT, RunRecord, RunStatus
from jumar.core.text import digest, one_line
from jumar.core.text.units import count, dollars, span
from jumar.core.workflows.chats.chat import Chat
from jumar.core.workflows.chats.finding import FORMATS, LogFile
from jumar.core.workflows.chats.intake import Intake
from jumar.core.workflows.chats.spec import ChatsSpec

ChatsRun = Run[ChatsSpec]
LISTED = 20  # chats, in the output
QUESTION, ANSWER = 800, 400  # tokens that a judge reads besides the chat, and writes; a judgement


def run(run: ChatsRun) -> Result:
    intake, lines, grown = Intake(run, patient=run.record.trigger != "operator"), [], 0
    intake.remember_worktrees()
    edits = _edits(run)
    for log in intake.logs():
        run.checkpoint()
        for chat, earlier in _news(run, intake, log):
            record = _keep(run, log, chat, earlier, edits)
            grown += bool(earlier)
            marked = f" ({count(chat.corrections, 'correction')})" if chat.corrections else ""
            lines.append(f"{record.id}: {record.summary['title']}{marked}")
        intake.remember(log)
    for problem in intake.problems:
        run.flag(problem)
    summary = {"new": len(lines) - grown, "resumed": grown, "going_on": intake.going_on}
    said = f"Took in {count(summary['new'], 'new chat')}{f', and {grown} that went on' if grown else ''}."
    if intake.going_on:
        said += f" Left {intake.going_on} for later, as not yet idle for {span(run.spec.idle)}."
    rest = [f"and {len(lines) - LISTED} earlier"] if len(lines) > LISTED else []
    return Result("\n".join([said, *lines[-LISTED:], *rest]), summary)


def check(run: ChatsRun) -> Iterator[str]:
    intake, found, tokens = Intake(run, patient=False), Counter[str](), []
    for log in intake.logs():
        for chat, _ in _news(run, intake, log):
            found[log.format.title] += 1
            tokens.append(QUESTION + len(chat.texts(run.mask).transcript) // CHARACTERS_A_TOKEN)
    for format in (FORMATS[each] for each in dict.fromkeys(run.spec.logs_of)):
        chats, home = count(found[format.title], "chat"), format.home.path(run.env)
        yield f"{format.title}: {chats} of this project to take in, from the last {span(run.spec.window)} in {home}."
    yield from intake.problems
    if taken := run.store.runs.count(workflow=run.name, kind=CHAT):
        yield f"It has taken in {count(taken, 'chat')} already."
    yield from _readers(run, tokens)


def _news(run: ChatsRun, intake: Intake, log: LogFile) -> Iterator[tuple[Chat, RunRecord | None]]:
    """Yield the chats that are new or have gone on, each with its run so far."""
    for chat in intake.chats(log):
        earlier = run.store.runs.get(_run_id(run, chat))
        recent = chat.finished >= run.store.now() - run.spec.window
        if chat.answered and recent and chat.steps > (earlier.summary["steps"] if earlier else 0):
            yield chat, earlier


def _run_id(run: ChatsRun, chat: Chat) -> str:
    return "r" + digest(f"{run.name} {chat.id}")[:11]


def _keep(
    run: ChatsRun, log: LogFile, chat: Chat, earlier: RunRecord | None, edits: list[tuple[int, str]]
) -> RunRecord:
    texts = chat.texts(run.mask)
    title = f"{log.format.title}, {date.fromtimestamp(chat.started)}: {one_line(texts.request, 70)}"
    record = RunRecord(
        id=_run_id(run, chat),
        workflow=run.name,
        kind=CHAT,
        status=RunStatus.FINISHED,
        trigger=CHAT,
        note=f"{log.format.title}: {one_line(texts.request, 70)}",
        versions={"program": [commit for time, commit in edits if time <= chat.started][:1]},
        created=chat.started,
        started=chat.started,
        # A later end is what has a judge read it again.
        finished=max(chat.finished, (earlier.finished or 0) + 0.001 if earlier else 0),
        summary={
            "title": title,
            "prompts": chat.prompts,
            "corrections": chat.corrections,
            "steps": chat.steps,
        },
    )
    run.take_in(record, f"{title}\n\n{texts.transcript}", texts.request, texts.digest)
    return record


def _edits(run: ChatsRun) -> list[tuple[int, str]]:
    """The times and commits of the instruction file's changes, newest first. They stand for its versions."""
    path = os.path.relpath((run.project.root / (run.spec.program_file or "")).resolve(), run.project.top)
    if not run.spec.program_file or path.startswith("../") or not run.git.resolve("HEAD"):
        return []
    log = run.git("log", "-100", "--first-parent", "--no-show-signature", "--format=%ct %H", "--", path)
    return [(int(time), commit[:16]) for time, commit in map(str.split, log.splitlines())]


def _readers(run: ChatsRun, tokens: list[int]) -> Iterator[str]:
    """Say which models will see the chats, and what scoring the new ones would cost."""
    readers = run.config().workflows.items()
    watching = {name: spec for name, spec in readers if isinstance(spec, MonitorSpec) and spec.of == run.name}
    if not watching:
        yield f"No model sees them until an `evaluate` workflow is `of` {run.name}."
    for name, spec in watching.items():
        what = "them" if spec.kind == "evaluate" else "parts of them"
        yield f"{name} shows {what} to {spec.agent}, with secrets masked. {run.agent(spec.agent).billing(run.env)}"
        if spec.kind == "evaluate" and tokens:
            yield _cost(run, spec, tokens)


def _cost(run: ChatsRun, spec: MonitorSpec, tokens: list[int]) -> str:
    agent, settings = run.agent(spec.agent), run.config().agent(spec.agent)
    model = agent.model(run.env) if isinstance(agent, CodingAgent) else settings.model
    usage = total([priced(Usage(model, each, ANSWER), settings.price) for each in tokens])
    share = getattr(spec, "sample", 1.0)
    said = f"Scoring them takes about {float(f'{usage.tokens * share:.2g}'):,.0f} tokens"
    if usage.cost_usd is None:
        said += f", which at $3 a million would be {dollars(usage.tokens * share * 3e-6)}"
    else:
        said += f", or {dollars(usage.cost_usd * share)}"
    own = " The agent's own system prompt adds to that." if isinstance(agent, CodingAgent) else ""
    return f"{said}.{own} One run of scoring stops at {dollars(spec.budget_usd)}."


KIND = Kind(run, check)
