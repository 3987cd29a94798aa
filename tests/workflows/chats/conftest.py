import pytest

from tests.support import Clock
from tests.workflows.chats.support import Logs


@pytest.fixture(autouse=True)
def logs(repo, tmp_path, monkeypatch):
    """No test can reach the chats of whoever runs it."""
    home = tmp_path / "operator"
    home.mkdir()
    for name, path in {
        "HOME": home,
        "CLAUDE_CONFIG_DIR": home / ".claude",
        "CODEX_HOME": home / ".codex",
    }.items():
        monkeypatch.setenv(name, str(path))
    return Logs(home, repo.root, Clock())
