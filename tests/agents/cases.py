"""What an adapter must make of each server: the same checks for the real programs and their recordings."""

import pytest

from jumar.core.agents.protocol import AgentDead, AgentError, RateLimited, Unavailable
from tests.agents.mock_server import CACHED, INPUT, OUTPUT, Call, Fail, Say

MODELS = {
    "claude": "claude-sonnet-4-5",
    "codex": "gpt-5",
    "gemini": "gemini-2.5-pro",
    "opencode": "mock/gpt-5",
}
PATCH = "*** Begin Patch\n*** Add File: b.py\n+x\n*** End Patch"
WRITE = {
    "claude": Call("Write", {"file_path": "b.py", "content": "x\n"}),
    "codex": Call("exec_command", {"cmd": f"apply_patch <<'END'\n{PATCH}\nEND"}),
    "gemini": Call("write_file", {"file_path": "b.py", "content": "x\n"}),
    "opencode": Call("apply_patch", {"patchText": PATCH}),
}


def spec(name):
    return {"use": name, "model": MODELS[name]}


def shell(name, command):
    return {
        "claude": Call("Bash", {"command": command}),
        "codex": Call("exec_command", {"cmd": command}),
        "gemini": Call("run_shell_command", {"command": command}),
        "opencode": Call("bash", {"command": command, "description": "Run"}),
    }[name]


def turns(*steps):
    return lambda seen: steps[min(seen.results, len(steps) - 1)]


def edit(name, ask, desk):
    reply = ask(turns(shell(name, "echo X = 2 > a.py"), Say("Double X\nIt has no ratelimit.")))
    assert reply.text == "Double X\nIt has no ratelimit."
    assert not reply.denied
    usage = reply.usage
    assert (usage.input_tokens, usage.cached_tokens, usage.output_tokens) == (
        2 * INPUT,
        2 * CACHED,
        2 * OUTPUT,
    )
    assert usage.model in MODELS[name]
    assert 0.001 < usage.cost_usd < 0.01  # list prices move
    assert desk.transcript.index("echo X = 2 > a.py") < desk.transcript.index("Double X")


def denied(name, ask, desk):
    # Codex keeps its shell as a judge, and only the containment stops its writes.
    refused = Call("no_such_tool", {}) if name == "codex" else WRITE[name]
    reply = ask(turns(refused, Say("Scored")), edits=False)
    assert reply.text == "Scored"
    assert len(reply.denied) == 1
    assert refused.name in reply.denied[0]
    assert desk.folder.files(["*.py"]) == ["a.py"]


def bad_key(name, ask, desk):
    with pytest.raises(AgentDead, match="The mock refuses this"):
        ask(turns(Fail(401, "The mock refuses this")))


def limit(name, ask, desk):
    with pytest.raises(RateLimited) as caught:
        ask(turns(Fail(429, "Rate limit reached. Please try again in 40s.", {"Retry-After": "40"})))
    if name == "codex":  # it passes on neither the header nor the words
        assert caught.value.retry_after is None
    else:
        assert 40 <= caught.value.retry_after <= 55


def broken(name, ask, desk):
    with pytest.raises(AgentError, match=r"The mock is broken|high demand") as caught:
        ask(turns(Fail(500, "The mock is broken")))
    assert type(caught.value) is Unavailable


CASES = [edit, denied, bad_key, limit, broken]
