"""Reading structured answers out of a model's prose."""

import json
import re
from collections.abc import Iterator
from typing import TypeVar

import msgspec

from jumar.core.agents.protocol import BadReply

T = TypeVar("T")


def json_reply(text: str, type: type[T]) -> T:
    """The last JSON object in `text` that is a `type`: models quote and draft before they answer."""
    problem = "it holds no complete JSON object"
    for found in reversed(list(_objects(text))):
        try:
            return msgspec.json.decode(found, type=type)
        except msgspec.DecodeError as error:
            problem = str(error)
    raise BadReply(f"The reply is not the JSON that was asked for: {problem}.")


def _objects(text: str) -> Iterator[str]:
    """The outermost objects. One that breaks off is skipped up to the break, with whatever it held."""
    decoder, opening, at = json.JSONDecoder(), re.compile(r'\{\s*["}]'), 0
    while start := opening.search(text, at):
        try:
            _, at = decoder.raw_decode(text, start.start())
            yield text[start.start() : at]
        except json.JSONDecodeError as error:
            at = max(error.pos, start.end())
        except (RecursionError, ValueError):
            return
