import threading

import pytest

from jumar.core.agents import connect
from jumar.core.agents.protocol import AgentDead, AgentError, AgentTimeout, BadReply, RateLimited, Usage
from jumar.core.errors import Stopped
from jumar.core.formats.specs import AgentSpec, Price
from jumar.core.workspace.processes import Stop
from tests.agents.mock_server import CACHED, INPUT, OUTPUT, Fail, MockServer, Say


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
        (Fail(500, "Oops"), AgentError, "Oops"),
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
    with pytest.raises(AgentError, match=f"{gone.url} did not answer"):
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
