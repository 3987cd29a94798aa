import pytest

from jumar.core.errors import InputError
from jumar.core.workspace.paths import empty, matcher, walk
from tests.workspace.support import write


@pytest.mark.parametrize(
    ("globs", "matched"),
    [
        (["x"], ["x", "a/x"]),
        (["./x"], ["x"]),
        (["."], ["x", "a/x", ".y"]),
        (["./"], ["x", "a/x", ".y"]),
        ([".", "!./x"], ["a/x", ".y"]),
        ([".y"], [".y"]),
    ],
)
def test_a_dot_is_the_projects_folder(globs, matched):
    assert list(filter(matcher(globs), ["x", "a/x", ".y"])) == matched


@pytest.mark.parametrize("glob", ["a\\", "!", "[z-a]"])
def test_a_bad_glob_is_named(glob):
    with pytest.raises(InputError, match="is not a valid glob"):
        matcher(["fine", glob])


def test_emptying_spares_only_the_way_to_some_names_and_follows_no_link(tmp_path):
    write(tmp_path, dict.fromkeys(["outside/b", "t/a/b/c", "t/a/d", "t/e", "t/f"], ""))
    (tmp_path / "t/link").symlink_to(tmp_path / "outside")
    empty(str(tmp_path / "t"), ["a/b", "f", "link/x"])
    assert {name for name, _ in walk(str(tmp_path))} == {
        "outside/",
        "outside/b",
        "t/",
        "t/a/",
        "t/a/b/",
        "t/f",
    }
