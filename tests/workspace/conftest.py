import pytest

from jumar.core.errors import JumarError
from jumar.core.workspace.containment.sandbox import containment
from tests.workspace.support import Lab


def _lab(folder, sandbox):
    try:
        containment(sandbox)
    except JumarError:
        pytest.skip(f"{sandbox} does not work here")
    lab = Lab(folder, sandbox)
    yield lab
    lab.close()


@pytest.fixture
def lab(tmp_path):
    """With whichever back end the machine has."""
    yield from _lab(tmp_path, True)


@pytest.fixture(params=["bubblewrap", "landlock", "sandbox-runtime"])
def contained(request, tmp_path):
    yield from _lab(tmp_path, request.param)


@pytest.fixture(params=["bubblewrap", "landlock", "sandbox-runtime", False])
def each(request, tmp_path):
    yield from _lab(tmp_path, request.param)
