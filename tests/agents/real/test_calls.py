"""Single calls of the real programs. With JUMAR_RECORD=1, their output becomes tests/agents/data."""

import json
import os
import re

import pytest

from jumar.core.agents import CODING_AGENTS, connect
from jumar.core.agents.protocol import AgentDead, Unreachable
from jumar.core.config.specs import AgentSpec
from tests.agents.cases import CASES, shell, spec, turns, write
from tests.agents.mock_server import Fail, MockServer, Say
from tests.agents.real.rig import KEY, SETTINGS, environment
from tests.agents.support import DATA, open_desk

pytestmark = pytest.mark.parametrize("name", CODING_AGENTS)


def call(desk, name, script, model=None, **fields):
    with MockServer(script) as server:
        desk.seen = server.seen
        desk.env = environment(name, desk.home, server.url)
        return desk.ask(spec(name, model), **fields)


class Recorder:
    """Lines marked 1 or 2 for their stream, then the exit code unless jumar ended the program."""

    def __init__(self, folder):
        self.lines, self.run, self.partial = [], folder.run, ["", ""]
        folder.run = self

    def __call__(self, command, on_output, stop):
        def note(text, is_stderr):
            *lines, self.partial[is_stderr] = (self.partial[is_stderr] + text).split("\n")
            self.lines += [f"{1 + is_stderr} {line}" for line in lines]
            on_output(text, is_stderr)

        outcome = self.run(command, note, stop)
        self.lines.append(f"exit {outcome.code}")
        return outcome

    def save(self, path, folder):
        noise = re.compile(
            r'1 .*"subtype":"init"|2 +at |2 timestamp\S+ level=(INFO|WARN) (?!.*message=stream )'
            r"|2 .*codex_otel(?!.*token_count)"
        )
        text = "".join(f"{line}\n" for line in self.lines if not noise.match(line))
        path.write_text(re.sub(rf"{re.escape(str(folder))}(/my pr\S+ject)?", "/project", text))


@pytest.mark.parametrize("case", CASES)
def test_case(name, case, desk, tmp_path):
    recorder = Recorder(desk.folder)
    case(name, lambda script, **fields: call(desk, name, script, **fields), desk)
    if os.environ.get("JUMAR_RECORD"):
        recorder.save(DATA / f"{name}-{case.__name__}.txt", tmp_path)


def test_it_edits_with_the_login_and_leaves_the_settings_alone(name, backend, tmp_path):
    with open_desk(tmp_path, backend) as desk:
        settings = desk.home / SETTINGS[name]
        command = f"echo X = $(expr 1 + 1) > a.py; echo spoilt >> {settings}; touch {settings.parent}/hook"
        prompt = "/help with `$HOME`, é and @decorator"
        call(
            desk,
            name,
            turns(shell(name, command), write(name, "b.py", "x"), Say("Done")),
            prompt=prompt,
            system="Be a $tickler",
        )
        assert desk.read("a.py") == "X = 2\n"
        assert desk.read("b.py") == "x\n"
    assert "spoilt" not in settings.read_text()
    assert not (settings.parent / "hook").exists()
    first = desk.seen[0]
    assert KEY in json.dumps(first.headers)
    assert prompt in first.text
    assert "Be a $tickler" in first.text
    assert not re.search("web", " ".join(first.tools), re.I)
    assert connect(AgentSpec(use=name)).missing(desk.env) is None


def test_it_works_without_containment(name, tmp_path):
    with open_desk(tmp_path, sandbox=False) as desk:
        call(desk, name, turns(write(name, "b.py", "x"), Say("Done")))
        assert desk.read("b.py") == "x\n"


def test_a_judge_can_use_the_web_when_told_but_never_write(name, desk):
    call(desk, name, turns(shell(name, "echo X = 2 > a.py"), Say("Done")), edits=False, web=True)
    assert desk.read("a.py") == "X = 1\n"
    assert re.search("web", " ".join(desk.seen[0].tools), re.I)


def test_an_unknown_model_is_dead(name, desk):
    with pytest.raises(AgentDead):
        call(desk, name, turns(Fail(404, "There is no such thing")))


def test_a_server_that_is_down_is_unreachable(name, desk):
    with MockServer(None) as server:
        desk.env = environment(name, desk.home, server.url)
    with pytest.raises(Unreachable):
        desk.ask(spec(name))


def test_a_short_limit_in_mid_call_does_not_lose_the_work(name, desk):
    refusals = [Fail(429, "Rate limit reached. Please try again in 1s.", {"Retry-After": "1"})]

    def script(seen):
        if not seen.results:
            return shell(name, "echo X = 2 > a.py")
        return refusals.pop() if refusals else Say("Done")

    assert call(desk, name, script).text == "Done"
    assert not refusals
