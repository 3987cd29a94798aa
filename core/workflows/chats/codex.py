"""The logs of Codex."""

import json
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress

from msgspec.structs import replace

from jumar.core.agents.codex import HOME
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

# Codex writes these words itself, and has no field for them in most of its logs.
_REJECTED = re.compile(r"(?:exec command |patch |exec_command failed.{0,200})?rejected by user")
_ABORTED = re.compile(r"(?:Wall time: .*\n)?aborted by user")
_HEAD = re.compile(r"(?:(?:Chunk ID|Wall time|Original token count|Exit code|Process \w+)\b.*\n)+Output:\n?")
_FAILED = re.compile(r"(?:Exit code:|exited with code) -?[1-9]")
NOTES = ("<subagent_notification>", "<user_shell_command>")


def origin(records: Iterable[Record]) -> Origin | None:
    for record in records:
        match record:
            case {"type": "session_meta", "payload": {"source": {"subagent": _}}}:
                return None
            case {"type": "session_meta", "payload": {"cwd": str(folder)}}:
                return Origin(folder, time_of(record))
    return None


def steps(records: Iterable[Record]) -> Iterator[ChatStep]:
    # An older fork copies its parent's records with new times, after a second `session_meta` that names the parent.
    session, folder, prompts = "", "", 0
    for record in records:
        match record:
            case {"type": "session_meta", "payload": {"id": str(session)} as payload}:
                if payload.get("forked_from_id") and not prompts:
                    yield ChatStep(StepKind.FORK)
            case {"type": "turn_context", "payload": {"cwd": str(folder)}}:
                pass
            case {"type": "compacted"}:
                yield ChatStep(StepKind.NOTE, "The agent's context was compacted.", time_of(record))
            case {"type": "event_msg" | "response_item" as kind, "payload": dict(payload)}:
                if not (step := _event(payload) if kind == "event_msg" else _item(payload)):
                    continue
                if step.kind is StepKind.PROMPT:
                    prompts += 1
                    step = replace(
                        step, id=digest(step.id or f"{session} {prompts} {step.text}"), folder=folder
                    )
                yield replace(step, time=time_of(record))


def _event(payload: Record) -> ChatStep | None:
    match payload:
        case {"type": "user_message", "message": str(text)}:
            return ChatStep(StepKind.PROMPT, text)
        case {"type": "item_completed", "item": {"type": "UserMessage", "content": content} as item}:
            return ChatStep(
                StepKind.PROMPT, text_of(content), id=f"{payload.get('turn_id')} {item.get('id')}"
            )
        case {"type": "item_completed", "item": {"status": "declined"}}:
            return ChatStep(StepKind.REJECTION)
        case {"type": "turn_aborted", "reason": "interrupted"}:
            return ChatStep(StepKind.INTERRUPTION)
        case {"type": "thread_rolled_back"}:
            return ChatStep(StepKind.REWIND)
    return None


def _item(payload: Record) -> ChatStep | None:
    match payload:
        case {"type": "message", "role": "assistant", "content": content}:
            return ChatStep(StepKind.REPLY, text_of(content))
        case {"type": "message", "role": "user", "content": content} if text_of(content).startswith(NOTES):
            return ChatStep(StepKind.NOTE, text_of(content))
        case {"type": "function_call", "name": str(name), "arguments": str(arguments)}:
            return ChatStep(StepKind.CALL, call_text(name, _decoded(arguments)))
        case {"type": "custom_tool_call", "name": str(name), "input": arguments}:
            return ChatStep(StepKind.CALL, call_text(name, arguments))
        case {"type": "local_shell_call" | "web_search_call" as name, "action": arguments}:
            return ChatStep(StepKind.CALL, call_text(name, arguments))
        case {"type": "function_call_output" | "custom_tool_call_output", "output": output}:
            return _result(text_of(output))
    return None


def _result(text: str) -> ChatStep | None:
    if _REJECTED.match(text):
        return ChatStep(StepKind.REJECTION)
    if _ABORTED.match(text):  # the turn's own record of the interruption follows
        return None
    if head := _HEAD.match(text):
        return ChatStep(StepKind.FAILURE if _FAILED.search(head[0]) else StepKind.RESULT, text[head.end() :])
    match _decoded(text):
        case {"output": str(output), "metadata": {"exit_code": code}}:
            return ChatStep(StepKind.FAILURE if code else StepKind.RESULT, output)
    return ChatStep(StepKind.RESULT, text)


def _decoded(text: str) -> object:
    with suppress(ValueError, RecursionError):
        return json.loads(text)
    return text


PATTERNS = tuple(
    f"{folder}/**/rollout-*.jsonl{ending}"
    for ending in (".zst", "")
    for folder in ("archived_sessions", "sessions")
)
FORMAT = LogFormat("Codex", HOME, PATTERNS, origin, steps)
