"""Asking an agent in a real worktree."""

import shlex
from contextlib import contextmanager
from pathlib import Path

import tomli_w

from jumar.core.agents import connect
from jumar.core.agents.protocol import AgentRequest
from jumar.core.config.specs import AgentSpec
from jumar.core.workspace.processes import Stop
from tests.workspace.support import Lab

DATA = Path(__file__).with_name("data")


class Desk:
    def __init__(self, folder, env):
        self.folder, self.env, self.shown = folder, env, []
        self.home = folder.project.home.parent / "user"

    def ask(self, agent, **fields):
        """`agent` is one, or the fields of its spec."""
        agent = connect(AgentSpec(**agent)) if isinstance(agent, dict) else agent
        usual = {"prompt": "Do it", "system": "", "role": "optimizer", "timeout": 120, "edits": True}
        usual |= {"folder": self.folder, "env": self.env, "emit": self.shown.append, "stop": Stop()}
        return agent.ask(AgentRequest(**usual | fields))

    def read(self, name):
        return self.folder.read(name).decode()

    @property
    def transcript(self):
        return "".join(self.shown)


@contextmanager
def open_desk(folder, sandbox=True):
    lab = Lab(folder, sandbox).start({"a.py": "X = 1\n"})
    with lab.lease() as tree:
        yield Desk(tree, lab.env)
    lab.close()


def config_for(agent, model, backend, **keys):
    """The text of a jumar.toml whose workflow `grow` has the agent `coder` raise the number in number.txt."""
    grow = {"kind": "optimize", "goal": "Raise the number", "direction": "higher", "scope": ["number.txt"]}
    grow |= {"verify": "cat number.txt", "agent": "coder"} | keys
    agents = {"coder": {"use": agent, "model": model}}
    return tomli_w.dumps({"settings": {"sandbox": backend}, "agents": agents, "workflows": {"grow": grow}})


def replay(recording, keep=None):
    """A script that prints a recording. Like the program, it then hangs unless it was seen to exit."""
    lines = [line.partition(" ") for line in (DATA / recording).read_text().splitlines()][:keep]
    script = [
        f"exit {text}" if to == "exit" else f"printf '%s\\n' {shlex.quote(text)} >&{to}"
        for to, _, text in lines
    ]
    return "\n".join([*script, "sleep 600"])
