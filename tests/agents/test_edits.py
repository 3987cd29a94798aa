import random

import pytest

from jumar.core.agents.edits import LIMIT, ReplyEditor
from jumar.core.agents.protocol import BadReply, PromptTooLarge


def replacement(old, new):
    return f"<<<<<<< SEARCH\n{old}\n=======\n{new}\n>>>>>>> REPLACE\n"


def editor(desk, **files):
    for name, data in files.items():
        desk.folder.write(name, data)
    return ReplyEditor(desk.folder, ["a.py", *files])


def test_whole_files_replacements_and_new_files(desk):
    reply = (
        f"Tidy up\n\n**a.py**\n```python\nX = 3\n```\nFILE: `b`\n```\n{replacement('two', '2')}```\n"
        "FILE: new/c.md\n```markdown\n```sh\nls\n```\n```\nThat is all."
    )
    assert editor(desk, b=b"one\r\ntwo\r\nnot two").apply(reply).split() == [
        "Tidy",
        "up",
        "That",
        "is",
        "all.",
    ]
    assert desk.read("a.py") == "X = 3\n"
    assert desk.read("b") == "one\r\n2\r\nnot two"
    assert desk.read("new/c.md") == "```sh\nls\n```\n"


def test_a_bare_block_is_an_edit_only_of_a_lone_small_file(desk):
    reply = "```python\nX = 5\n```\nUse it so:\n```\nprint(X)\n```"
    assert "X = 5" in editor(desk, b=b"").apply(reply)
    assert desk.read("a.py") == "X = 1\n"
    editor(desk).apply(reply)
    assert desk.read("a.py") == "X = 5\n"


@pytest.mark.parametrize(
    ("edit", "words"),
    [
        (f"FILE: b\n```\n{replacement('same', 'x')}```", "more than once"),
        (f"FILE: b\n```\n{replacement('ame', 'x')}```", "nowhere"),
        (f"FILE: b\n{replacement('same', 'x')}", "code block"),
        ("FILE: b\n```\n<<<<<<< SEARCH\nsame\n```", "lacks"),
        ("FILE: b\n```\nhalf", "never closed"),
        ("FILE: c.md\n```\nRun\n```\nls\n```\nand wait.\n```", "four backticks"),
        ("FILE: ../outside\n```\nx\n```", "not a file of the project"),
        ("FILE: /outside\n```\nx\n```", "not a file of the project"),
        ("FILE: .git\n```\nx\n```", "not a file of the project"),
        ("FILE: b/inner\n```\nx\n```", "b is a file"),
    ],
)
def test_one_bad_edit_spoils_them_all(desk, edit, words):
    with pytest.raises(BadReply, match=words):
        editor(desk, b=b"same\nsame\n").apply(f"FILE: a.py\n```\nX = 2\n```\n{edit}")
    assert desk.read("a.py") == "X = 1\n"


def test_binary_files_and_those_with_no_room_are_left_out(desk):
    assert list(editor(desk, image=b"\xff\xd8").shown) == ["a.py"]
    full = editor(desk, big=b"x" * LIMIT)
    assert list(full.shown) == ["a.py"] and "leave them as they are: big" in full.prompt("Do it")
    with pytest.raises(BadReply, match="not shown"):
        full.apply("FILE: big\n```\ny\n```")
    assert list(ReplyEditor(desk.folder, ["a.py", "big"], turn=1).shown) == ["big"]
    with pytest.raises(PromptTooLarge):
        ReplyEditor(desk.folder, ["big"], room=100)


def test_a_file_that_is_sent_back_as_shown_is_unchanged(desk):
    rng = random.Random(1)
    lines = ["", "```", "````py", "FILE: a.py", "=======", "  x", "é\u2028"]
    for _ in range(200):
        text = "".join(f"{line}\n" for line in rng.choices(lines, k=rng.randint(1, 8)))
        both = editor(desk, b=text.encode())
        shown = both.prompt("")
        desk.folder.write("b", b"")
        both.apply(shown)
        assert (desk.read("a.py"), desk.read("b")) == ("X = 1\n", text)


def test_an_echo_of_the_request_is_no_description(desk):
    tiny = editor(desk)
    echo = tiny.prompt("Do it").rpartition("\n")[2]
    assert tiny.apply(f"```\nX = 2\n```\n{echo}") == "Edit a.py"
