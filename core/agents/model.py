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

from jumar.core.agents import prices
from jumar.core.agents.completion import Chunk, Completion
from jumar.core.agents.edits import FORMAT, LIMIT, ReplyEditor
from jumar.core.agents.failures import failure
from jumar.core.agents.protocol import (
    Agent,
    AgentDead,
    AgentError,
    AgentRequest,
    AgentTimeout,
    PromptTooLarge,
    Reply,
    Unavailable,
    Unreachable,
    Usage,
    charging,
)
from jumar.core.config.specs import AgentSpec

if TYPE_CHECKING:
    from openai import APIError, OpenAI

_OPENAI = "https://api.openai.com/v1"
# The parameters that some servers do not take, each with the words in which they say so.
_OPTIONAL = {
    "response_format": r"response_format|json_object|json mode",
    "stream_options": "stream_options",
    "max_tokens": "max_completion_tokens",
}


class ModelAgent(Agent):
    explores = False

    def __init__(self, spec: AgentSpec) -> None:
        super().__init__(spec)
        self._refused: set[str] = set()  # the optional parameters that this server does not take
        self._room = LIMIT  # characters of files that this server may have room for

    def missing(self, env: Mapping[str, str]) -> str | None:
        variable = self._key_variable()
        if env.get(variable) or not (self.spec.api_key_env or self._url(env) == _OPENAI):
            return None
        return f"{variable} is not set; export the key for {self._url(env)} in it."

    def billing(self, env: Mapping[str, str]) -> str:
        variable = self._key_variable()
        payer = f"the key in {variable}" if env.get(variable) else f"whoever runs {self._url(env)}"
        return prices.billing(self.spec.model, payer, self.spec.price)

    def ask(self, request: AgentRequest) -> Reply:
        if missing := self.missing(request.env):
            raise AgentDead(missing)
        completions: list[Completion] = []

        def spent() -> Usage | None:
            requests = [each.usage() for each in completions if each.begun]
            return prices.total(requests) if requests else None

        with charging(spent):
            if request.edits:
                text = self._edit(request, completions)
            else:
                text = self._complete(request, request.system, request.prompt, completions)
        return Reply(text, spent() or Usage(self.spec.model))

    def _edit(self, request: AgentRequest, completions: list[Completion]) -> str:
        """Ask for edits and apply them. While the prompt is too large, fewer files are shown."""
        turn = int(request.env.get("JUMAR_ITERATION", 1)) - 1
        while True:
            editor = ReplyEditor(request.folder, request.files, self._room, turn)
            prompt = editor.prompt(request.prompt) if editor.shown else request.prompt
            system = "\n\n".join(filter(None, (request.system, "" if editor.only else FORMAT)))
            try:
                return editor.apply(self._complete(request, system, prompt, completions))
            except PromptTooLarge:
                if len(editor.shown) < 2:
                    raise
                self._room = editor.size // 2
                request.emit("! The prompt is too large for the model, so it gets fewer files.\n")

    def _complete(
        self, request: AgentRequest, system: str, prompt: str, completions: list[Completion]
    ) -> str:
        completions.append(completion := Completion(self.spec, f"{system}\n{prompt}"))
        for chunk in _watched(self._chunks(request, system, prompt), request):
            request.emit(completion.add(chunk))
        request.emit("\n")
        return completion.answer()

    def _chunks(self, request: AgentRequest, system: str, prompt: str) -> Iterator[Chunk]:
        import openai  # it takes most of a second

        url, name = self._url(request.env), f"The model {self.spec.model}"
        client = _client(url, request.env.get(self._key_variable(), "").strip() or "none")
        body, stream = self._body(request, system, prompt), None
        try:
            with client.chat.completions.create(**body) as stream:
                if "event-stream" in stream.response.headers.get("content-type", ""):
                    for chunk in stream:
                        yield msgspec.convert(chunk.to_dict(warnings=False), Chunk)
                elif (whole := msgspec.json.decode(stream.response.read(), type=Chunk)).error:
                    raise failure(name, _words(whole.error))
                else:
                    yield whole
        except openai.APIStatusError as error:
            words = _words(error.body or error.message)
            refused = {key for key, said in _OPTIONAL.items() if key in body and re.search(said, words, re.I)}
            if not (refused and error.status_code in (400, 422)):
                after = error.response.headers.get("retry-after", "")
                wait = float(after) if re.fullmatch(r"\d+(\.\d+)?", after) else None
                raise failure(name, f"HTTP {error.status_code}: {words}", error.status_code, wait) from None
            self._refused |= refused
            yield from self._chunks(request, system, prompt)
        except openai.APIError as error:
            if isinstance(error, openai.APIConnectionError) and not stream:
                cause = error.__cause__ or error
                raise Unreachable(f"{name} at {url} did not answer ({cause}); check `base_url`.") from None
            raise _broken(name, error) from None
        except (ValueError, AttributeError) as error:
            raise AgentError(f"{url} does not answer like a chat API ({error}); check `base_url`.") from None
        except AgentError:
            raise
        except Exception as error:  # older SDKs let the errors of their HTTP library through
            raise Unavailable(f"{name} broke off its answer ({error}).") from None

    def _body(self, request: AgentRequest, system: str, prompt: str) -> dict[str, Any]:
        said = {"system": system, "user": prompt} if system else {"user": prompt}
        newer = self._url(request.env) == _OPENAI or "max_tokens" in self._refused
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
            "max_completion_tokens" if newer else "max_tokens": self.spec.max_tokens,
            "timeout": request.timeout + 1,
        }
        return {key: value for key, value in body.items() if value is not None and key not in self._refused}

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


def _broken(name: str, error: APIError) -> AgentError:
    """The error for a stream that ended in an error event, or lost its connection."""
    if not error.body:
        return Unavailable(f"{name} broke off its answer ({error.__cause__ or error}).")
    code = error.body.get("code") if isinstance(error.body, dict) else None
    return failure(name, _words(error.body), code if isinstance(code, int) else None)


def _words(error: object) -> str:
    """A server's error as text, with the codes by which `failure` knows it."""
    if not isinstance(error, dict):
        return str(error)
    codes = [error[key] for key in ("code", "type") if isinstance(error.get(key), str)]
    message = error.get("message") or error
    return f"{message} ({', '.join(dict.fromkeys(codes))})" if codes else str(message)


def _watched(chunks: Iterator[Chunk], request: AgentRequest) -> Iterator[Chunk]:
    """`chunks`, read in a thread of their own, so that a silent server holds up neither stop nor timeout."""
    queue: SimpleQueue[Chunk | Exception | None] = SimpleQueue()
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
