import pytest

from jumar.core.errors import JumarError
from jumar.core.workspace.containment.sandbox import containment
from tests.agents.support import open_desk

pytest.register_assert_rewrite("tests.agents.cases")


@pytest.fixture
def desk(tmp_path):
    with open_desk(tmp_path) as desk:
        yield desk


@pytest.fixture(params=["bubblewrap", "landlock"])
def backend(request):
    try:
        return containment(request.param)
    except JumarError as error:
        pytest.skip(str(error))
