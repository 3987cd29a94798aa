import threading

import pytest

from jumar.core.agents import connect
from jumar.core.agents.protocol import (
    AgentDead,
    AgentError,
    AgentTimeout,
    BadReply,
    PromptTooLarge,
    RateLimited,
    Unavailable,
    Unreachable,
    Usage,
)
from jumar.core.config.specs import AgentSpec, Price
from jumar.core.errors import Stopped
from jumar.core.workspace.processes import Stop
from tests.agents import mock_server
from tests.agents.mock_server import CACHED, INPUT, OUTPUT, Fail, MockServer, Say, Tokens


@pytest.fixture
def server():
    with MockServer(lambda seen: Say("Hello")) as server:
        server.spec = {"use": "model", "model": "tiny", "base_url": f"{server.url}/v1"}
        yield server


def test_a_fixture_is_sent_as_it_is_and_priced(desk, server):
    reply = desk.ask(
        server.spec | {"price": Price(1, 2, 0.5)}, prompt="é {x}", system="Be brief", edits=False
    )
    assert (reply.text, desk.transcript) == ("Hello", "Hello\n")
    assert reply.usage == Usage("tiny", INPUT, OUTPUT, CACHED, 0.0009)
    assert [each["content"] for each in server.seen[0].body["messages"]] == ["Be brief", "é {x}"]
    assert desk.ask(server.spec, edits=False).usage.cost_usd is None


def test_it_sees_the_files_and_its_edit_is_applied(desk, server):
    server.script = lambda seen: Say("<think>```\n</think>Double X\n```python\nX = 2\n```")
    assert desk.ask(server.spec, files=["a.py"]).text == "Double X"
    assert desk.read("a.py") == "X = 2\n"
    assert "X = 1" in server.seen[0].text


def test_a_server_gets_only_the_key_that_was_named_for_it(desk, server):
    desk.env |= {"OPENAI_API_KEY": "for-openai", "MINE": "for-me"}
    desk.ask(server.spec)
    desk.ask(server.spec | {"api_key_env": "MINE"})
    assert [seen.headers["authorization"] for seen in server.seen] == ["Bearer none", "Bearer for-me"]
    with pytest.raises(AgentDead, match="UNSET is not set"):
        desk.ask(server.spec | {"api_key_env": "UNSET"})
    assert "OPENAI_API_KEY" in connect(AgentSpec(use="model", model="m")).missing({})


@pytest.mark.parametrize(
    ("turn", "kind", "words"),
    [
        (Fail(401, "Who are you"), AgentDead, "Who are you"),
        (Fail(404, "No such model"), AgentDead, "No such model"),
        (Fail(429, "Slow down"), RateLimited, "Slow down"),
        (Fail(429, "You exceeded your current quota", code="insufficient_quota"), AgentDead, "credit"),
        (Fail(400, "Too long", code="context_length_exceeded"), PromptTooLarge, "Too long"),
        (Fail(503, "Loading model"), Unavailable, "Loading"),
        (Fail(400, "Oops"), AgentError, "Oops"),
        (Fail(200, "An error in disguise"), AgentError, "in disguise"),
        (Say("Double X\n```\nX = 2\n```", cut=True), BadReply, "cut off"),
        (Say(" "), BadReply, "empty"),
    ],
)
def test_failures(desk, server, turn, kind, words):
    server.script = lambda seen: turn
    with pytest.raises(kind, match=words) as caught:
        desk.ask(server.spec, files=["a.py"])
    assert type(caught.value) is kind
    assert len(server.seen) == 1
    assert bool(caught.value.usage) == isinstance(turn, Say)
    assert desk.read("a.py") == "X = 1\n"


def test_a_limit_brings_its_wait(desk, server):
    server.script = lambda seen: Fail(429, "Slow down", {"Retry-After": "12"})
    with pytest.raises(RateLimited) as caught:
        desk.ask(server.spec)
    assert caught.value.retry_after == 12


def test_a_server_that_is_down_is_named(desk):
    with MockServer(None) as gone:
        spec = {"use": "model", "model": "tiny", "base_url": gone.url}
    with pytest.raises(Unreachable, match=f"{gone.url} did not answer"):
        desk.ask(spec)


def test_a_server_without_json_mode_is_asked_for_it_once(desk, server):
    server.script = lambda seen: (
        Fail(400, "response_format?") if "response_format" in seen.body else Say("{}")
    )
    agent = connect(AgentSpec(**server.spec))
    assert [desk.ask(agent, edits=False, wants_json=True).text for _ in range(2)] == ["{}", "{}"]
    assert len(server.seen) == 3


def test_a_silent_server_holds_up_neither_stop_nor_timeout(desk, server):
    stop, over = Stop(), threading.Event()

    def hang(seen):
        stop.set()
        over.wait()
        return Say("Late")

    server.script = hang
    with pytest.raises(Stopped):
        desk.ask(server.spec, stop=stop)
    with pytest.raises(AgentTimeout):
        desk.ask(server.spec, timeout=0.1)
    over.set()


@pytest.fixture
def stream(server, monkeypatch):
    """Makes the server stream these deltas, and then this usage."""

    def set_up(*deltas, **usage):
        def chat(turn, seen):
            yield from ({"choices": [{"index": 0, "delta": delta}]} for delta in deltas)
            yield {"choices": [{"index": 0, "delta": {}, "finish_reason": "stop"}], "usage": usage or None}

        monkeypatch.setitem(mock_server.APIS, "/chat/completions", chat)

    return set_up


@pytest.mark.parametrize(
    "reasoning",
    [
        {"content": "Let me try\n```\nX = 9\n```\nNo.\n</think>\n\n"},
        {"content": "[THINK]```\nX = 9\n```[/THINK]"},
        {"reasoning_content": "```\nX = 9\n```"},
        {"content": [{"type": "thinking", "thinking": [{"type": "text", "text": "```\nX = 9\n```"}]}]},
    ],
)
def test_reasoning_never_becomes_the_answer(desk, server, stream, reasoning):
    stream(
        reasoning, {"content": [{"type": "text", "text": "Double\u2028X\n"}]}, {"content": "```\nX = 2\n```"}
    )
    assert desk.ask(server.spec, files=["a.py"]).text == "Double\u2028X"
    assert desk.read("a.py") == "X = 2\n"


@pytest.mark.parametrize("answer", ["Strip `</think>` first", "Done\n```\nEND = </think>\n```"])
def test_an_answer_may_quote_the_tag(desk, server, answer):
    server.script = lambda seen: Say(answer)
    assert desk.ask(server.spec, edits=False).text == answer


@pytest.mark.parametrize(
    ("delta", "words"), [({"refusal": "I cannot"}, "refused: I cannot"), ({"content": "<think>Hm"}, "empty")]
)
def test_a_refusal_and_unfinished_reasoning_are_no_answer(desk, server, stream, delta, words):
    stream(delta)
    with pytest.raises(BadReply, match=words):
        desk.ask(server.spec, edits=False)


def test_hidden_thinking_is_charged_and_the_servers_own_cost_counts(desk, server, stream):
    stream({"content": "Yes"}, prompt_tokens=10, completion_tokens=1, total_tokens=511)
    assert desk.ask(server.spec | {"price": Price(0, 2)}, edits=False).usage.cost_usd == 0.001002
    stream({"content": "Yes"}, prompt_tokens=10, completion_tokens=1, cost=0.25)
    assert desk.ask(server.spec | {"model": "gpt-4o"}, edits=False).usage.cost_usd == 0.25


def test_a_server_that_wants_the_newer_name_for_the_limit_gets_it(desk, server):
    old = Fail(400, "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead.")
    server.script = lambda seen: old if "max_tokens" in seen.body else Say("Yes")
    assert desk.ask(server.spec | {"max_tokens": 9}, edits=False).text == "Yes"
    assert server.seen[-1].body["max_completion_tokens"] == 9


def test_a_prompt_that_the_server_cut_is_noticed_and_made_smaller(desk, server):
    def ollama(seen):
        tokens = len(seen.text) // 3
        reply = "Double X\nFILE: a.py\n```\nX = 2\n```"
        return Say(reply, tokens=Tokens(tokens if tokens <= 4096 else 2050, 0))

    server.script = ollama
    with pytest.raises(PromptTooLarge, match="read only 2,050 tokens"):
        desk.ask(server.spec, prompt="some words, " * 2000, edits=False)
    files = ["a.py", *(f"{n}.py" for n in range(8))]
    for name in files[1:]:
        desk.folder.write(name, b"y = f(x)\n" * 500)
    agent = connect(AgentSpec(**server.spec))
    reply = desk.ask(agent, files=files)
    assert desk.read("a.py") == "X = 2\n" and len(server.seen[-1].text) // 3 <= 4096
    assert reply.usage.input_tokens > 4096  # the requests that were cut are paid for too
    asked = len(server.seen)
    desk.ask(agent, files=files)
    assert len(server.seen) == asked + 1
