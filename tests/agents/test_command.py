import pytest

from jumar.core.agents.protocol import AgentDead, AgentError, AgentTimeout, RateLimited, Usage
from jumar.core.config.specs import Price


def test_it_gets_the_prompt_and_the_system_file_and_edits(desk):
    command = 'cat > a.py; cat "$JUMAR_SYSTEM_FILE"; echo thinking >&2'
    reply = desk.ask({"command": command}, prompt="`$HOME`", system="A ratelimit is fine")
    assert desk.read("a.py") == "`$HOME`"
    assert reply.text == "A ratelimit is fine"
    assert reply.usage == Usage("command", cost_usd=None)
    assert "thinking" in desk.transcript


def test_a_judge_cannot_write(desk):
    if not desk.folder.containment:
        pytest.skip("no sandbox here")
    desk.ask({"command": "echo spoilt > a.py; true"}, edits=False)
    assert desk.read("a.py") == "X = 1\n"


@pytest.mark.parametrize(
    ("said", "price", "cost"),
    [
        ('"cost_usd": 0.25', None, 0.25),
        ('"cost_usd": 0.25', Price(2, 4), 0.006),
        ('"model": "no-such-model"', None, None),
        ('"model": "openai/gpt-4o"', None, pytest.approx(0.0125, rel=0.5)),
    ],
)
def test_it_may_report_its_spend(desk, said, price, cost):
    command = f"""echo 'JUMAR_USAGE {{"input_tokens": 1000, "output_tokens": 1000, {said}}}' >&2"""
    assert desk.ask({"command": command, "price": price}).usage.cost_usd == cost


@pytest.mark.parametrize(
    ("command", "kind", "words"),
    [
        ("echo 'out of luck' >&2; exit 1", AgentError, "out of luck"),
        ("echo 'Usage limit reached, resets in 2m'; exit 1", RateLimited, "resets in 2m"),
        ("echo 'Invalid API key'; exit 1", AgentDead, "Invalid API key"),
        ("no-such-program", AgentDead, "not found"),
        ("""echo 'JUMAR_USAGE {"cost_usd": -1}' >&2""", AgentDead, "cost_usd"),
    ],
)
def test_failures(desk, command, kind, words):
    with pytest.raises(kind, match=words) as caught:
        desk.ask({"command": command})
    assert type(caught.value) is kind


def test_it_times_out(desk):
    with pytest.raises(AgentTimeout):
        desk.ask({"command": "sleep 600"}, timeout=0.1)
