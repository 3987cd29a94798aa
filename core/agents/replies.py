"""Reading structured answers out of a model's prose."""

import json
import re
from typing import TypeVar

import msgspec

from jumar.core.agents.protocol import BadReply

T = TypeVar("T")
_OPENING = re.compile(r'\{\s*"')


def json_reply(text: str, type: type[T]) -> T:
    """The last JSON object in `text`, as a `type`. An earlier one is a draft or a quotation."""
    decoder, last, at = json.JSONDecoder(), text, 0
    try:
        while opening := _OPENING.search(text, at):
            try:
                _, at = decoder.raw_decode(text, opening.start())
                last = text[opening.start() : at]
            except json.JSONDecodeError as error:
                last, at = text[opening.start() :], max(error.pos, opening.end())
        return msgspec.json.decode(last, type=type)
    except (ValueError, RecursionError) as error:
        raise BadReply(f"The reply is not the JSON object that was asked for ({error}).") from None
