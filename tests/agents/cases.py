"""What an adapter must make of each server: the same checks for the real programs and their recordings."""

from dataclasses import replace

import pytest

from jumar.core.agents.protocol import AgentDead, BadReply, PromptTooLarge, RateLimited, Unavailable
from tests.agents.mock_server import CACHED, INPUT, OUTPUT, Call, Fail, Say, Tokens

MODELS = {
    "claude": "claude-sonnet-4-5",
    "codex": "gpt-5",
    "gemini": "gemini-2.5-pro",
    "opencode": "mock/gpt-5",
}
_OPENAI_QUOTA = "You exceeded your current quota, please check your plan and billing details."
# Each provider's refusals, in the order: overloaded, no credit, too large.
_OPENAI = (
    Fail(503, "Our servers are currently overloaded. Please try again later.", code="server_is_overloaded"),
    Fail(429, _OPENAI_QUOTA, code="insufficient_quota"),
    Fail(400, "Your input exceeds the context window of this model.", code="context_length_exceeded"),
)
_REFUSALS = dict.fromkeys(("codex", "opencode", "model"), _OPENAI) | {
    "claude": (
        Fail(529, "Overloaded", code="overloaded_error"),
        Fail(
            400, "Your credit balance is too low to access the Anthropic API.", code="invalid_request_error"
        ),
        Fail(400, "prompt is too long: 250000 tokens > 200000 maximum", code="invalid_request_error"),
    ),
    "gemini": (
        Fail(503, "The model is overloaded. Please try again later.", code="UNAVAILABLE"),
        Fail(429, "Your prepayment credits are depleted.", code="RESOURCE_EXHAUSTED"),
        Fail(400, "The input token count (1200000) exceeds the maximum number of tokens allowed (1048576)."),
    ),
}
OVERLOADED, NO_CREDIT, TOO_LARGE = ({name: each[n] for name, each in _REFUSALS.items()} for n in range(3))
# A model with a long-context price, and its dollars per million fresh, written, cached and output tokens below that.
PRICE_LIST = {
    "claude": ("claude-sonnet-4-5", 3, 3.75, 0.3, 15),
    "codex": ("gpt-6.3-astra", 8, 10, 0.4, 40),
    "gemini": ("gemini-3.1-pro-preview", 2, 2, 0.2, 12),
    "opencode": ("mock/gpt-5", 1.25, 1.25, 0.125, 10),
    "model": ("gpt-5.5", 5, 5, 0.5, 30),
}
LARGE = Tokens(input=50_000, cached=40_000, written=6000, output=700, thinking=500)


def listed(name, requests):
    """The dollars for so many LARGE requests."""
    _, fresh, written, cached, output = PRICE_LIST[name]
    return requests * (4000 * fresh + 6000 * written + 40_000 * cached + 700 * output) / 1e6


def spec(name, model=None):
    return {"use": name, "model": MODELS[name] if model is None else model}


def shell(name, command):
    return {
        "claude": Call("Bash", {"command": command}),
        "codex": Call("exec_command", {"cmd": command}),
        "gemini": Call("run_shell_command", {"command": command}),
        "opencode": Call("bash", {"command": command, "description": "Run"}),
    }[name]


def read(name, path):
    return {
        "claude": Call("Read", {"file_path": path}),
        "codex": shell(name, f"cat {path}"),
        "gemini": Call("read_file", {"file_path": path}),
        "opencode": Call("read", {"filePath": path}),
    }[name]


def write(name, path, line):
    patch = f"*** Begin Patch\n*** Add File: {path}\n+{line}\n*** End Patch"
    return {
        "claude": Call("Write", {"file_path": path, "content": f"{line}\n"}),
        "codex": shell(name, f"apply_patch <<'END'\n{patch}\nEND"),
        "gemini": Call("write_file", {"file_path": path, "content": f"{line}\n"}),
        "opencode": Call("apply_patch", {"patchText": patch}),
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
    refused = Call("no_such_tool", {}) if name == "codex" else write(name, "b.py", "x")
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
    with pytest.raises(Unavailable) as caught:
        ask(turns(OVERLOADED[name]))
    assert type(caught.value) is Unavailable
    assert caught.value.usage is None


def no_credit(name, ask, desk):
    with pytest.raises(AgentDead, match="until its account has credit"):
        ask(turns(NO_CREDIT[name]))


def too_large(name, ask, desk):
    with pytest.raises(PromptTooLarge):
        ask(turns(TOO_LARGE[name]))


def dollars(name, ask, desk, requests=6):
    """Together, the requests are past the length at which a single one costs more."""
    steps = [shell(name, f"echo {n}") for n in range(requests - 1)] + [Say("Done")]
    script = turns(*(replace(step, tokens=LARGE) for step in steps))
    so_far = []
    usage = ask(script, model=PRICE_LIST[name][0], spent=so_far.append).usage
    assert usage.cost_usd == pytest.approx(listed(name, requests), rel=0.02)
    assert (usage.input_tokens, usage.output_tokens) == (requests * LARGE.input, requests * LARGE.output)
    # What a call that was killed after two requests would be charged.
    assert pytest.approx(listed(name, 2), rel=0.02) in [each.cost_usd for each in so_far]
    return usage.cost_usd


def cut_off(name, ask, desk):
    with pytest.raises(BadReply, match="cut off"):
        ask(turns(Say("The first half of", cut=True)))


CASES = [edit, denied, bad_key, limit, broken, no_credit, too_large, dollars, cut_off]
