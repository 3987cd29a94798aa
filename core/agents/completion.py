"""One chat completion as it streams in: its answer without the reasoning, and what it cost."""

import re
from typing import Any

from msgspec import Struct

from jumar.core.agents.prices import CHARACTERS_A_TOKEN, priced
from jumar.core.agents.protocol import BadReply, PromptTooLarge, Usage
from jumar.core.config.specs import AgentSpec

_OPENING = re.compile(r"<think>|<thought>|\[THINK\]")
_CLOSING = re.compile(r"</think>|</thought>|\[/THINK\]")
# Tokenizers split text into such pieces first, and then make at least one token of nearly each.
_PIECE = re.compile(r"[^\w\n]?\w+|[^\w\s]+")
FEWEST_TOKENS = 0.9  # for each piece; three real tokenizers made 1.2 to 2.9 on code and prose
SMALLEST_CONTEXT = 1024  # tokens; a server that reports fewer is not counting


class Part(Struct):
    type: str = ""
    text: str = ""


class ChatMessage(Struct):
    content: str | list[Part] | None = None  # Mistral sends parts, of which some are reasoning
    refusal: str | None = None


class ChatChoice(Struct):
    delta: ChatMessage | None = None
    message: ChatMessage | None = None  # from a server that does not stream
    finish_reason: str | None = None


class PromptDetails(Struct):
    cached_tokens: int | None = None
    cache_write_tokens: int | None = None


class TokenCounts(Struct):
    prompt_tokens: int = 0
    completion_tokens: int = 0
    total_tokens: int = 0
    prompt_tokens_details: PromptDetails | None = None
    cost: Any = None  # dollars, from OpenRouter


class Chunk(Struct):
    choices: list[ChatChoice] | None = None
    usage: TokenCounts | None = None
    error: Any = None


class Completion:
    def __init__(self, spec: AgentSpec, prompt: str) -> None:
        self.spec, self.prompt = spec, prompt
        self.begun = False
        self._text = self._refusal = ""
        self._finish: str | None = None
        self._tokens: TokenCounts | None = None

    def add(self, chunk: Chunk) -> str:
        """Take in a chunk, and return its text."""
        self.begun, self._tokens, text = True, chunk.usage or self._tokens, ""
        for choice in chunk.choices or ():
            message = choice.delta or choice.message or ChatMessage()
            self._finish = choice.finish_reason or self._finish
            self._refusal += message.refusal or ""
            if isinstance(message.content, list):
                text += "".join(part.text for part in message.content if part.type == "text")
            else:
                text += message.content or ""
        self._text += text
        return text

    def answer(self) -> str:
        """The whole answer. It raises BadReply if there is none, or if the model saw only part of the prompt."""
        read = self._tokens.prompt_tokens if self._tokens else 0
        if SMALLEST_CONTEXT <= read < FEWEST_TOKENS * len(_PIECE.findall(self.prompt)):
            raise PromptTooLarge(
                f"The server of {self.spec.model} read only {read:,} tokens of a prompt of "
                f"{len(self.prompt):,} characters: give it a longer context (OLLAMA_CONTEXT_LENGTH, for Ollama)."
            )
        if self._refusal or self._finish == "content_filter":
            raise BadReply(f"The model refused: {self._refusal or 'its content filter stopped the reply.'}")
        if self._finish in (None, "length"):
            raise BadReply.cut_off()
        if answer := without_reasoning(self._text).strip():
            return answer
        raise BadReply("The reply is empty.")

    def usage(self) -> Usage:
        model, tokens = self.spec.model, self._tokens
        if not tokens:  # a guess, so that the token budget still bounds the run; the cost stays unknown
            return Usage(
                model, len(self.prompt) // CHARACTERS_A_TOKEN + 1, len(self._text) // CHARACTERS_A_TOKEN + 1
            )
        details = tokens.prompt_tokens_details or PromptDetails()
        usage = Usage(
            model,
            tokens.prompt_tokens,
            # Gemini's thinking shows only in the total.
            max(tokens.completion_tokens, tokens.total_tokens - tokens.prompt_tokens),
            details.cached_tokens or 0,
            tokens.cost if isinstance(tokens.cost, int | float) else None,
            details.cache_write_tokens or 0,
        )
        return priced(usage, self.spec.price)


def without_reasoning(text: str) -> str:
    """What follows a model's reasoning. Some chat templates put the opening tag in the prompt."""
    opening, closing = _OPENING.search(text), _CLOSING.search(text)
    if opening and not text[: opening.start()].strip():
        return text[closing.end() :] if closing else ""
    for closing in _CLOSING.finditer(text):
        before = text[: closing.start()]
        quoted = before.count("```") % 2 or before.endswith(("`", '"', "'"))
        if not quoted:
            return text[closing.end() :]
    return text
