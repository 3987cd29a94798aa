"""Any server that speaks OpenAI's chat API."""

from __future__ import annotations

import re
import threading
import time
from collections.abc import Iterator, Mapping
from functools import cache
from queue import Empty, SimpleQueue
from typing import TYPE_CHECKING, Any

import msgspec
from msgspec import Struct

from jumar.core.agents.edits import FORMAT, Editor
from jumar.core.agents.failures import failure
from jumar.core.agents.prices import priced
from jumar.core.agents.protocol import AgentDead, AgentError, AgentTimeout, BadReply, Reply, Request, Usage
from jumar.core.formats.specs import AgentSpec

if TYPE_CHECKING:
    from openai import OpenAI

_OPENAI = "https://api.openai.com/v1"
_OPTIONAL = {"response_format": r"response_format|json_object|json mode", "stream_options": "stream_options"}


class _Text(Struct):
    content: str | None = None


class _Choice(Struct):
    delta: _Text | None = None
    message: _Text | None = None  # from a server that does not stream
    finish_reason: str | None = None


class _Cached(Struct):
    cached_tokens: int | None = None


class _Tokens(Struct):
    prompt_tokens: int = 0
    completion_tokens: int = 0
    prompt_tokens_details: _Cached | None = None


class _Chunk(Struct):
    choices: list[_Choice] | None = None
    usage: _Tokens | None = None
    error: Any = None


class Model:
    contained = True

    def __init__(self, spec: AgentSpec) -> None:
        self.spec = spec
        self._refused: set[str] = set()  # the optional parameters that this server does not take

    def missing(self, env: Mapping[str, str]) -> str | None:
        variable = self._key_variable()
        if env.get(variable) or not (self.spec.api_key_env or self._url(env) == _OPENAI):
            return None
        return f"{variable} is not set; export the key for {self._url(env)} in it."

    def ask(self, request: Request) -> Reply:
        if missing := self.missing(request.env):
            raise AgentDead(missing)
        editor = Editor(request.folder, request.files) if request.edits else None
        prompt = editor.prompt(request.prompt) if editor and editor.shown else request.prompt
        system = "\n\n".join(filter(None, (request.system, FORMAT if editor and not editor.only else "")))
        text, finish, tokens = "", None, None
        try:
            for chunk in _watched(self._chunks(request, system, prompt), request):
                tokens = chunk.usage or tokens
                for choice in chunk.choices or ():
                    finish = choice.finish_reason or finish
                    if piece := (choice.delta or choice.message or _Text()).content:
                        text += piece
                        request.emit(piece)
            request.emit("\n")
            usage = self._usage(tokens, system + prompt, text)
            answer = re.sub(r"\A\s*<think>.*?</think>", "", text, flags=re.S).strip()
            if finish in (None, "length", "content_filter"):
                raise BadReply.cut_off()
            if not answer:
                raise BadReply("The reply is empty.")
            return Reply(editor.apply(answer) if editor else answer, usage)
        except AgentError as error:
            error.usage = self._usage(tokens, system + prompt, text) if text or tokens else None
            raise

    def _chunks(self, request: Request, system: str, prompt: str) -> Iterator[_Chunk]:
        import openai

        url, name = self._url(request.env), f"The model {self.spec.model}"
        client = _client(url, request.env.get(self._key_variable(), "").strip() or "none")
        body = self._body(request, system, prompt)
        try:
            with client.chat.completions.with_streaming_response.create(**body) as response:
                if "event-stream" in response.headers.get("content-type", ""):
                    data = (
                        line[5:].strip() for line in _lines(response.iter_bytes()) if line[:5] == b"data:"
                    )
                else:
                    data = (whole for whole in [response.read()])
                for each in data:
                    if each != b"[DONE]":
                        chunk = msgspec.json.decode(each, type=_Chunk)
                        if chunk.error:
                            raise failure(name, _words(chunk.error))
                        yield chunk
        except openai.APIStatusError as error:
            words = _words(error.body or error.message)
            refused = {key for key, said in _OPTIONAL.items() if key in body and re.search(said, words, re.I)}
            if not (refused and error.status_code in (400, 422)):
                after = error.response.headers.get("retry-after", "")
                wait = float(after) if re.fullmatch(r"\d+(\.\d+)?", after) else None
                raise failure(name, f"HTTP {error.status_code}: {words}", error.status_code, wait) from None
            self._refused |= refused
            yield from self._chunks(request, system, prompt)
        except msgspec.DecodeError as error:
            raise AgentError(f"{url} does not answer like a chat API ({error}); check `base_url`.") from None
        except AgentError:
            raise
        except Exception as error:  # a stream that breaks raises whatever the SDK's HTTP library does
            cause = error.__cause__ or error
            raise AgentError(f"{name} at {url} did not answer ({cause}); is the server up?") from None

    def _body(self, request: Request, system: str, prompt: str) -> dict[str, Any]:
        said = {"system": system, "user": prompt} if system else {"user": prompt}
        limit = "max_completion_tokens" if self._url(request.env) == _OPENAI else "max_tokens"
        body = {
            "model": self.spec.model,
            "messages": [
                {"role": role, "content": text.encode(errors="replace").decode()}
                for role, text in said.items()
            ],
            "stream": True,
            "stream_options": {"include_usage": True},
            "response_format": {"type": "json_object"} if request.wants_json and not request.edits else None,
            "temperature": self.spec.temperature,
            limit: self.spec.max_tokens,
            "timeout": request.timeout + 1,
        }
        return {key: value for key, value in body.items() if value is not None and key not in self._refused}

    def _usage(self, tokens: _Tokens | None, asked: str, answered: str) -> Usage:
        if not tokens:  # a guess, so that the token budget still bounds the run; the cost stays unknown
            return Usage(self.spec.model, len(asked) // 4 + 1, len(answered) // 4 + 1)
        cached = (tokens.prompt_tokens_details or _Cached()).cached_tokens or 0
        usage = Usage(self.spec.model, tokens.prompt_tokens, tokens.completion_tokens, cached)
        return priced(usage, self.spec.price)

    def _url(self, env: Mapping[str, str]) -> str:
        return (self.spec.base_url or env.get("OPENAI_BASE_URL") or _OPENAI).rstrip("/")

    def _key_variable(self) -> str:
        """Another server gets no key unless one is named for it."""
        own = self.spec.base_url.rstrip("/") in ("", _OPENAI)
        return self.spec.api_key_env or ("OPENAI_API_KEY" if own else "")


@cache
def _client(url: str, key: str) -> OpenAI:
    from openai import OpenAI

    return OpenAI(base_url=url, api_key=key, max_retries=0)


def _words(error: object) -> str:
    if isinstance(error, dict):
        code = f" ({error['code']})" if isinstance(error.get("code"), str) else ""
        return f"{error.get('message') or error}{code}"
    return str(error)


def _lines(pieces: Iterator[bytes]) -> Iterator[bytes]:
    """Split at line feeds alone: the SDK's own lines also end at separators that JSON leaves unescaped."""
    partial = b""
    for piece in pieces:
        *lines, partial = (partial + piece).split(b"\n")
        yield from lines
    yield partial


def _watched(chunks: Iterator[_Chunk], request: Request) -> Iterator[_Chunk]:
    """`chunks`, read in a thread of their own, so that a silent server holds up neither stop nor timeout."""
    queue: SimpleQueue[_Chunk | Exception | None] = SimpleQueue()
    abandoned, deadline = threading.Event(), time.monotonic() + request.timeout

    def read() -> None:
        try:
            for chunk in chunks:
                if abandoned.is_set():
                    break
                queue.put(chunk)
            queue.put(None)
        except Exception as error:
            queue.put(error)

    threading.Thread(target=read, daemon=True).start()
    try:
        while time.monotonic() < deadline:
            request.stop.check()
            try:
                item = queue.get(timeout=0.1)
            except Empty:
                continue
            if item is None:
                return
            if isinstance(item, Exception):
                raise item
            yield item
        raise AgentTimeout(f"The model took more than {request.timeout:g} s; raise `timeout`.")
    finally:
        abandoned.set()
