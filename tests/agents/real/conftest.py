import os

import pytest


@pytest.fixture(autouse=True)
def _needs_the_programs():
    if not os.environ.get("JUMAR_TEST_AGENTS"):
        pytest.skip("`make test-agents` installs the coding agents and runs these")
