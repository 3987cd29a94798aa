"""A scripted model server on loopback that speaks the Chat, Responses, Messages and Gemini APIs.

with MockServer(lambda seen: Say("hello")) as server:
    ...  # base_url = server.url + "/v1"; server.seen lists the requests
"""

import json
import threading
import uuid
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

INPUT, CACHED, OUTPUT = 1000, 400, 50  # the tokens that an answer reports; INPUT includes CACHED


@dataclass(frozen=True)
class Tokens:
    input: int = INPUT
    cached: int = CACHED
    output: int = OUTPUT
    written: int = 0  # to the cache, of the input; only the Messages and Responses APIs report it
    thinking: int = 0  # of the output


@dataclass
class Say:
    text: str
    cut: bool = False  # ends at the token limit
    tokens: Tokens = Tokens()


@dataclass
class Call:
    name: str
    arguments: dict
    tokens: Tokens = Tokens()
    cut = False


@dataclass
class Fail:
    status: int
    message: str
    headers: dict = field(default_factory=dict)
    code: str = ""  # the provider's name for the error, such as insufficient_quota


@dataclass
class Seen:
    api: str
    path: str
    body: dict
    headers: dict

    @property
    def text(self):
        return json.dumps(self.body, ensure_ascii=False)

    @property
    def tools(self):
        tools = self.body.get("tools", [])
        tools = [each for tool in tools for each in tool.get("functionDeclarations", [tool])]
        return [tool.get("function", tool).get("name", tool.get("type")) for tool in tools]

    @property
    def results(self):
        """How many tool calls have been answered so far."""
        marks = ('"type": "tool_result"', '_call_output"', '"functionResponse"', '"role": "tool"')
        return sum(self.text.count(mark) for mark in marks)


def chat(turn, seen):
    if isinstance(turn, Say):
        half = len(turn.text) // 2
        deltas = [{"role": "assistant", "content": turn.text[:half]}, {"content": turn.text[half:]}]
        finish = "length" if turn.cut else "stop"
    else:
        function = {"name": turn.name, "arguments": json.dumps(turn.arguments)}
        call = {"index": 0, "id": _id(), "type": "function", "function": function}
        deltas, finish = [{"role": "assistant", "tool_calls": [call]}], "tool_calls"
    head = {"id": "mock", "object": "chat.completion.chunk", "created": 0, "model": seen.body["model"]}
    for delta in deltas:
        yield head | {"choices": [{"index": 0, "delta": delta}]}
    yield head | {"choices": [{"index": 0, "delta": {}, "finish_reason": finish}]}
    used = turn.tokens
    tokens = {"prompt_tokens": used.input, "completion_tokens": used.output}
    tokens |= {
        "total_tokens": used.input + used.output,
        "prompt_tokens_details": {"cached_tokens": used.cached},
    }
    tokens |= {"completion_tokens_details": {"reasoning_tokens": used.thinking}}
    yield head | {"choices": [], "usage": tokens}


def responses(turn, seen):
    if isinstance(turn, Say):
        item = {
            "type": "message",
            "role": "assistant",
            "content": [{"type": "output_text", "text": turn.text}],
        }
    else:
        arguments = json.dumps(turn.arguments)
        item = {"type": "function_call", "call_id": _id(), "name": turn.name, "arguments": arguments}
    used = turn.tokens
    tokens = {
        "input_tokens": used.input,
        "output_tokens": used.output,
        "total_tokens": used.input + used.output,
    }
    tokens |= {"input_tokens_details": {"cached_tokens": used.cached, "cache_write_tokens": used.written}}
    tokens |= {"output_tokens_details": {"reasoning_tokens": used.thinking}}
    yield {"type": "response.created", "response": {"id": "mock"}}
    yield {"type": "response.output_item.done", "item": item | {"id": _id()}}
    if turn.cut:
        reason = {"reason": "max_output_tokens"}
        yield {"type": "response.incomplete", "response": {"id": "mock", "incomplete_details": reason}}
    else:
        yield {"type": "response.completed", "response": {"id": "mock", "usage": tokens}}


def messages(turn, seen):
    if isinstance(turn, Say):
        block, delta = {"type": "text", "text": ""}, {"type": "text_delta", "text": turn.text}
        finish = "max_tokens" if turn.cut else "end_turn"
    else:
        block = {"type": "tool_use", "id": _id(), "name": turn.name, "input": {}}
        delta, finish = {"type": "input_json_delta", "partial_json": json.dumps(turn.arguments)}, "tool_use"
    used = turn.tokens
    tokens = {"input_tokens": used.input - used.cached - used.written, "output_tokens": 1}
    tokens |= {"cache_read_input_tokens": used.cached, "cache_creation_input_tokens": used.written}
    message = {
        "id": _id(),
        "type": "message",
        "role": "assistant",
        "model": seen.body["model"],
        "content": [],
    }
    yield {"type": "message_start", "message": message | {"usage": tokens}}
    yield {"type": "content_block_start", "index": 0, "content_block": block}
    yield {"type": "content_block_delta", "index": 0, "delta": delta}
    yield {"type": "content_block_stop", "index": 0}
    yield {"type": "message_delta", "delta": {"stop_reason": finish}, "usage": {"output_tokens": used.output}}
    yield {"type": "message_stop"}


def gemini(turn, seen):
    if isinstance(turn, Say):
        part = {"text": turn.text}
    else:
        part = {"functionCall": {"name": turn.name, "args": turn.arguments}}
    candidate = {
        "content": {"role": "model", "parts": [part]},
        "finishReason": "MAX_TOKENS" if turn.cut else "STOP",
    }
    used = turn.tokens
    tokens = {"promptTokenCount": used.input, "cachedContentTokenCount": used.cached}
    tokens |= {"candidatesTokenCount": used.output - used.thinking, "thoughtsTokenCount": used.thinking}
    yield {"candidates": [candidate], "usageMetadata": tokens | {"totalTokenCount": used.input + used.output}}


APIS = {"/chat/completions": chat, "/responses": responses, "/messages": messages, "enerateContent": gemini}


def _id():
    return "mock_" + uuid.uuid4().hex[:12]


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        path = self.path.partition("?")[0]
        api = next((api for ending, api in APIS.items() if path.endswith(ending)), None)
        if api is None:
            return self.do_GET()
        seen = Seen(api.__name__, path, json.loads(body), {k.lower(): v for k, v in self.headers.items()})
        self.server.seen.append(seen)
        turn = self.server.script(seen)
        if isinstance(turn, Fail):
            if api is gemini:
                fields = {"code": turn.status, "status": turn.code}
            else:
                fields = {"code": turn.code or None, "type": turn.code or "error"}
            error = {"type": "error", "error": fields | {"message": turn.message}}
            return self.send(turn.status, json.dumps(error), turn.headers)
        events = list(api(turn, seen))
        if path.endswith(":generateContent"):
            return self.send(200, json.dumps(events[0]))
        names = [f"event: {event['type']}\n" if "type" in event else "" for event in events]
        stream = "".join(
            f"{name}data: {json.dumps(event)}\n\n" for name, event in zip(names, events, strict=True)
        )
        return self.send(
            200, stream + "data: [DONE]\n\n" * (api is chat), {"Content-Type": "text/event-stream"}
        )

    def do_GET(self):
        self.send(404, "{}")

    def send(self, status, text, headers=None):
        body = text.encode()
        self.send_response(status)
        for name, value in ({"Content-Type": "application/json"} | (headers or {})).items():
            self.send_header(name, value)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


class MockServer(ThreadingHTTPServer):
    """`script` takes what was `Seen`, and returns a `Say`, a `Call` or a `Fail`."""

    def __init__(self, script):
        super().__init__(("127.0.0.1", 0), Handler)
        self.script, self.seen = script, []
        self.url = f"http://127.0.0.1:{self.server_port}"

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()
