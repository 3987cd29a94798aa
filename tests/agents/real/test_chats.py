"""The logs that the real programs write today can be read."""

import shutil
import subprocess

import pytest

from jumar.core.workflows.chats.finding import Places, log_files
from jumar.core.workflows.chats.log import records
from jumar.core.workspace.project import Project
from tests.agents.mock_server import MockServer, Say
from tests.agents.real.rig import environment

CALLS = {"claude": (["-p"], ["-c", "-p"]), "codex": (["exec"], ["exec", "resume", "--last"])}


@pytest.mark.parametrize("name", CALLS)
def test_a_resumed_chat_is_one_log_of_this_project(repo, tmp_path, name):
    repo.commit({"README.md": "A shop."})
    with MockServer(lambda _: Say("Done.")) as server:
        env = environment(name, tmp_path / "operator", server.url)
        for arguments, prompt in zip(CALLS[name], ("Begin", "Go on"), strict=True):
            command = [shutil.which(name, path=env["PATH"]), *arguments, prompt]
            subprocess.run(command, cwd=repo.root, env=env, stdin=subprocess.DEVNULL, check=True)
    (log,) = log_files([name], env, 0)
    assert log.format.origin(records(log.path)).folder in Places(Project(repo.root))
    said = [each.text for each in log.format.steps(records(log.path))]
    assert said == ["Begin", "Done.", "Go on", "Done."]
