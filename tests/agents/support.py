"""Asking an agent in a real worktree."""

from contextlib import contextmanager

from jumar.core.agents import connect
from jumar.core.agents.protocol import Request
from jumar.core.formats.specs import AgentSpec
from jumar.core.workspace.processes import Stop
from tests.workspace.support import Lab


class Desk:
    def __init__(self, folder, env):
        self.folder, self.env, self.shown = folder, env, []
        self.home = folder.project.home.parent / "user"

    def ask(self, agent, **fields):
        """`agent` is one, or the fields of its spec."""
        agent = connect(AgentSpec(**agent)) if isinstance(agent, dict) else agent
        usual = {"prompt": "Do it", "system": "", "role": "optimizer", "timeout": 120, "edits": True}
        usual |= {"folder": self.folder, "env": self.env, "emit": self.shown.append, "stop": Stop()}
        return agent.ask(Request(**usual | fields))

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
