"""The logs of Claude Code."""

import re
from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from jumar.core.agents.claude import HOME
from jumar.core.text import digest
from jumar.core.workflows.chats.log import (
    ChatStep,
    LogFormat,
    Origin,
    Record,
    StepKind,
    call_text,
    text_of,
    time_of,
)

# Claude Code writes these words itself. Only its newer logs also have a field for a rejection.
INTERRUPTED = "[Request interrupted by user"
REJECTED, FEEDBACK = "The user doesn't want to proceed with this tool use.", "the user said:\n"
_CONTEXT = re.compile(r"\A(?:\s*<(system-reminder|ide_\w+)>.*?</\1>)+", re.S)
_OWN = re.compile(r"<(?:command-name|local-command-\w+|bash-\w+|task-notification)>")
_TOLD = re.compile(r"<(command-name|local-command-stdout|bash-\w+|summary|result)>(.+?)</\1>", re.S)
_COMMAND = re.compile(r"<command-(?:name|args)>([^<]*)")


def origin(records: Iterable[Record]) -> Origin | None:
    for record in records:
        if isinstance(folder := record.get("cwd"), str):
            return None if record.get("isSidechain") else Origin(folder, time_of(record))
    return None


def steps(records: Iterable[Record]) -> Iterator[ChatStep]:
    answered: set[str] = set()  # the parents of the prompts that the agent has worked on
    parent = None
    for record in records:
        if any(map(record.get, ("isSidechain", "isMeta", "isCompactSummary"))):
            continue
        time = time_of(record)
        for step in _steps(record):
            if step.kind is StepKind.PROMPT:
                parent = str(record.get("parentUuid") or "")
                if parent and parent in answered:  # the chat goes on from an earlier point
                    answered.remove(parent)
                    yield ChatStep(StepKind.REWIND, time=time)
                id, folder = record.get("uuid") or (time, step.text), record.get("cwd") or ""
                step = replace(step, id=digest(str(id)), folder=str(folder))
            elif parent and step.kind in (StepKind.REPLY, StepKind.CALL):
                answered.add(parent)
            yield replace(step, time=time)


def _steps(record: Record) -> Iterator[ChatStep]:
    match record:
        case {"type": "assistant", "message": {"model": "<synthetic>", "content": content}}:
            if record.get("isApiErrorMessage"):
                yield ChatStep(StepKind.NOTE, text_of(content))
        case {"type": "assistant", "message": {"content": content}}:
            for block in content if isinstance(content, list) else [content]:
                match block:
                    case {"type": "tool_use", "name": str(name), "input": arguments}:
                        yield ChatStep(StepKind.CALL, call_text(name, arguments))
                    case _ if text := text_of(block):
                        yield ChatStep(StepKind.REPLY, text)
        case {"type": "user", "message": {"content": content}}:
            blocks = content if isinstance(content, list) else [content]
            results = [
                each for each in blocks if isinstance(each, dict) and each.get("type") == "tool_result"
            ]
            yield from (_result(record, each) for each in results)
            yield from _said(record, blocks)
        case {"attachment": {"type": "queued_command", "prompt": prompt} as queued}:  # while the agent worked
            yield from _said(queued, [prompt])
        case {"type": "system", "subtype": "compact_boundary"}:
            yield ChatStep(StepKind.NOTE, "The agent's context was compacted.")


def _result(record: Record, block: Record) -> ChatStep:
    text = text_of(block.get("content"))
    if not block.get("is_error"):
        return ChatStep(StepKind.RESULT, text)
    if record.get("toolDenialKind") == "user-rejected" or text.startswith(REJECTED):
        return ChatStep(
            StepKind.REJECTION, text_of(record.get("userFeedback")) or text.partition(FEEDBACK)[2]
        )
    return (
        ChatStep(StepKind.INTERRUPTION) if text.startswith(INTERRUPTED) else ChatStep(StepKind.FAILURE, text)
    )


def _said(record: Record, blocks: list[object]) -> Iterator[ChatStep]:
    """What stands in the user's name, much of which Claude Code wrote itself."""
    text = "\n".join(filter(None, (_CONTEXT.sub("", text_of(each)).strip() for each in blocks)))
    author = sender.get("kind") if isinstance(sender := record.get("origin"), dict) else None
    if text.startswith(INTERRUPTED):
        yield ChatStep(StepKind.INTERRUPTION)
    elif text.startswith("<command-message>") or (author == "human" and text.startswith("<command-name>")):
        # This slash command stands for a prompt.
        yield ChatStep(StepKind.PROMPT, " ".join(_COMMAND.findall(text)))
    elif text and (author not in (None, "human") or _OWN.match(text)):
        told = (f"{tag}: {words}" for tag, words in _TOLD.findall(text))
        yield ChatStep(StepKind.NOTE, "\n".join(told) or text)
    elif text:
        yield ChatStep(StepKind.PROMPT, text)


FORMAT = LogFormat("Claude Code", HOME, ("projects/*/*.jsonl",), origin, steps)
