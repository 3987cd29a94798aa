import random

from jumar.core.text.fences import fenced, split_fences, unfenced

PIECES = ["```", "````", "```py", " ```", "~~~", "text", "", "\t`", "``` a `b`"]


def texts():
    rng = random.Random(1)
    return ["\n".join(rng.choices(PIECES, k=rng.randint(1, 9))) for _ in range(500)]


def test_blocks_join_to_the_text():
    for text in texts():
        for nested in (False, True):
            assert "\n".join(block.source for block in split_fences(text, nested=nested)) == text


def test_what_is_fenced_is_read_back_whole():
    for text in texts():
        (block,) = split_fences(fenced(text + "\n", "diff"), nested=True)
        assert (block.label, block.code, block.missing) == ("diff", text + "\n", "")


def test_an_inner_block_and_an_open_one():
    text = "```md\n```py\nx\n```\n```"
    assert [block.missing for block in split_fences(text)] == ["", "```"]
    assert unfenced("\n" + text) == "\n\n```py\nx\n```\n"
    assert unfenced(text + "\nmore") == text + "\nmore"
