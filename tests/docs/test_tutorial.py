import re

from tests.docs.pages import ROOT, blocks

PROPOSAL = r"\bp[0-9a-f]{11}\b"
VARYING = rf"{PROPOSAL}|(?<= at )[0-9a-f]{{7}}\b|(?<= in )[\d.]+m?s\b"  # ids, commits and times


def steady(text):
    return "".join(" ".join(line.split()) + "\n" for line in re.sub(VARYING, "*", text).splitlines())


def test_each_command_prints_what_the_page_shows(reader):
    folder, proposal = ROOT, ""
    for command, shown in re.findall(
        r"(?m)^\$ (.*)\n((?:(?!\$ ).*\n)*)", "".join(blocks("tutorial", "console"))
    ):
        printed = reader.shell(f"{re.sub(PROPOSAL, proposal, command)}\npwd", folder)
        *lines, folder = printed.splitlines()
        proposal = next(iter(re.findall(PROPOSAL, printed)), proposal)
        pattern = "(?:.*\n)*".join(map(re.escape, re.split(r"(?m)^\.\.\.\n", steady(shown))))
        # On a slow machine a command also says how far it is.
        said = [line for line in lines if not re.fullmatch(r"[\w ]+: \d+ of \d+", line)]
        assert re.fullmatch(pattern, steady("\n".join(said))), f"$ {command}\n{printed}"
    assert reader.shell("git status --short", folder) == "?? loop-results.tsv\n?? proposals/\n"


def test_the_readers_own_project_gets_a_proposal(reader):
    slow = "import time\ntime.sleep(0.6)\n"
    reader.repo.commit({"bench.py": "import shop\n", "shop.py": slow, ".gitignore": "__pycache__/\n"})
    reader.claude("echo pass > shop.py; echo Wait no more")
    printed = reader.follow(*blocks("tutorial", "sh", "Use it on your own project"), once=True)
    (attempt,), proposal, _ = reader.result("time")
    assert (attempt.status, attempt.description) == ("keep", "Wait no more")
    assert "the key in ANTHROPIC_API_KEY" in printed and printed.splitlines()[-1].startswith(proposal.id)
