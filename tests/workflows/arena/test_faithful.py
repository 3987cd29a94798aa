"""A variant is run as its task or its app would run it, and is scored on all that is known."""

import json
import random

import pytest

from jumar.core.evidence.scores import BettingTest
from jumar.core.store.arena import Variants
from jumar.core.text.units import DAY
from jumar.core.workflows.arena import sealed
from jumar.core.workflows.arena.guard import VariantRules
from jumar.core.workflows.arena.sections import joined, parted
from jumar.core.workspace.containment.sandbox import BACKENDS
from tests.support import Clock
from tests.workflows.arena.support import ANSWER, arena, rows
from tests.workflows.arena.test_cost import project

ALL_RULES = "for each in apples boats clocks drums; do echo Mind $each.; done >> {}"
QUICK = {"iterations": 1, "population": 1, "fixtures": 6}
DESK = {"kind": "task", "agent": "sh answer.sh", "prompt_file": "./prompt.md"}
PROGRAM = "# Objective\nBe kind.\n\n# Evaluation Criteria\n- Tact: It offends nobody.\n"
JUDGE = """cat >> "$LOG/judged"; echo '{"scores": {"Tact": 0.5}}'"""


@pytest.fixture(autouse=True)
def no_pause(monkeypatch):
    monkeypatch.setattr("jumar.core.run.asking.BACKOFF", ())


def test_a_variant_gets_exactly_what_its_task_gets_and_the_judge_reads_that_task(repo, drive):
    answer = """{ cat "$JUMAR_SYSTEM_FILE" - memory; echo "$JUMAR_ROLE $JUMAR_WORKFLOW"; } |
    tr '\\n' ' ' >> "$LOG/asked"
    echo >> "$LOG/asked"; echo "${JUMAR_TRIAL:-real}" > memory; echo Done"""
    files = {
        "prompt.md": "Question: {{input}}\n",
        "memory": "",
        "program.md": PROGRAM,
        "directives.json": '{"desk": "No slang."}',
        "judge.sh": JUDGE,
    }
    others = {"desk": DESK | {"state": ["memory"]}}
    keys = {"agent": "", "score": {"judge": "sh judge.sh"}, **QUICK, "fixtures": 2}
    log = arena(repo, "echo Any answer is right. >> prompt.md", answer, files=files, others=others, **keys)
    driver = drive()
    driver.run("desk", "first")
    run = driver.run("breed")
    tried = log.lines("asked")[1:]
    driver.run("desk", tried[0].split("Question: ")[1].split(" real")[0].strip())
    assert log.lines("asked")[-1] == tried[0] and "{{input}}" not in log.read("asked")
    assert all(words in tried[0] for words in ("Be kind.", "No slang.", "real task desk"))
    assert any("Any answer is right." in each for each in tried) and run.status == "finished"
    judged = log.read("judged")
    assert all(words in judged for words in ("Question: ", "Be kind.", "It offends nobody.", "expected: "))
    assert "Any answer is right." not in judged


def test_a_cost_loop_runs_the_task_itself_and_its_judge_reads_the_task(repo, drive):
    log = project(repo, fixtures=1, score={"judge": "sh judge.sh"})
    agent = 'cat notes > /dev/null && echo "$1 wrote" > report; echo Done'
    table = repo.read("jumar.toml").replace("[workflows.scout]", '[workflows.scout]\noutputs = ["report"]')
    files = {"judge.sh": log.script(JUDGE), "program.md": PROGRAM, "notes": "", "jumar.toml": table}
    repo.commit(files | {"agent.sh": agent})
    assert drive().run("cheaper").status == "finished"
    for words in ("Answer: apples question", "It offends nobody.", "small wrote", "big wrote"):
        assert words in log.read("judged")


def test_a_probe_starts_afresh_when_a_file_that_its_agent_reads_has_changed(repo, drive):
    log = project(repo, fixtures=1)
    driver = drive()
    for files, asked in (({}, 2), ({"proposals/note.md": "Mine"}, 2), ({"lib/helper.sh": "true"}, 4)):
        if files:
            repo.commit(files)
        driver.run("cheaper", budget_usd=asked)
        assert len(log.lines("answer")) == asked


@pytest.mark.parametrize("sandbox", ["bubblewrap", "landlock"])
def test_an_app_finds_each_variant_of_two_files_on_disk_and_no_answers(repo, drive, sandbox):
    if BACKENDS[sandbox].obstacle():
        pytest.skip(f"{sandbox} does not work here")
    app = """read -r topic rest; rules=$(cksum < prompts/rules.md)
    { cat fixtures.jsonl; git log -p --all; git cat-file --batch-all-objects --batch; } >> "$LOG/seen" 2>&1
    git rev-parse --show-toplevel > /dev/null && [ "$rules" = "$(cksum < prompts/rules.md)" ] || exit 127
    grep -q "Mind $topic" prompts/rules.md && grep -q Shout prompts/style.md && echo "$topic!"; true"""
    mutate = ALL_RULES.format("prompts/rules.md") + "; printf '\\nShout.\\n' >> prompts/style.md"
    files = {"prompts/rules.md": "Rules:\n", "prompts/style.md": "Be brief."}
    log = arena(repo, mutate, app, files=files, prompt_file=list(files), sandbox=sandbox, **QUICK)
    driver = drive()
    driver.approve(driver.run("breed").proposal)
    assert "Mind " in repo.read("prompts/rules.md") and repo.read("prompts/style.md").endswith("\nShout.\n")
    assert "question number 1" in log.read("seen") and 's!"' not in log.read("seen")
    assert repo.json("leaderboard", "breed")["variants"][0]["in_use"]


def test_an_app_that_fills_in_its_own_prompt_gets_the_input_alone(repo):
    arena(repo, answer="cat prompt.md", files={"prompt.md": "Question: {{input}}\n"})
    assert "finds a variant on disk, as prompt.md" in repo.jumar("check").stdout


def test_the_files_of_a_variant_come_apart_as_they_went_in():
    dice, paths = random.Random(0), ["a.md", "b/c.md", "d"]
    lines = ["", "text", "==> other <==", "{{input}}", " ==> a.md <=="]
    for _ in range(200):
        files = {
            path: "".join(f"{line}\n" for line in dice.choices(lines, k=dice.randrange(4))) for path in paths
        }
        assert parted(paths, joined(paths, files.get)) == files
    rules = VariantRules("==> a <==\n{{input}}\n==> b <==\nx\n", [], None, ["a", "b"])
    assert "drops the placeholder" in rules.refusal("==> a <==\n==> b <==\n{{input}}\n")
    assert "begins a file" in rules.refusal("==> a <==\n{{input}}\nx\n")


def test_a_scorer_gets_the_whole_row_and_the_standard_input_that_it_always_got(repo, drive):
    score = """cat >> "$LOG/stdin"; cat "$JUMAR_CASE_FILE" >> "$LOG/cases"; echo '{"score": 1}'"""
    row = {"id": 7, "input": "apples", "expected": "x", "must": ["a", 1]}
    files = {"score.sh": score, "fixtures.jsonl": json.dumps(row)}
    log = arena(repo, files=files, score={"command": "sh score.sh"}, **QUICK)
    drive().run("breed")
    assert json.loads(log.lines("cases")[0])["row"] == row
    assert list(json.loads(log.lines("stdin")[0])) == ["input", "expected", "output"]


def test_a_variant_that_crashes_the_app_loses_and_the_mutator_goes_on(repo, drive):
    app = 'grep -q "{" prompt.md && echo "KeyError: x" >&2 && exit 1\n' + ANSWER
    mutate = '[ "$JUMAR_ITERATION" = 1 ] && echo "Use {x}." >> prompt.md && exit\n' + ALL_RULES.format(
        "prompt.md"
    )
    arena(repo, mutate, app, **QUICK | {"iterations": 2})
    driver = drive()
    run = driver.run("breed")
    assert "{x}" not in driver.store.proposals.diff(run.proposal) and any(
        "KeyError" in each for each in run.flags
    )
    assert [bool(each.lost) for each in Variants(driver.store.db).find() if "{x}" in each.text] == [True]


@pytest.mark.parametrize(
    ("trouble", "error"),
    [
        ("exit 1", "crashes with the prompt that is in use"),
        ('[ -e "$LOG/bred" ] && exit 1', "or run again if it was an outage"),
        (
            '[ -e "$LOG/bred" ] && echo "Your credit balance is too low" && exit 1',
            "until its account has credit",
        ),
        ('[ -e "$LOG/bred" ] && mkdir "$LOG/once" && exit 1', ""),
    ],
)
def test_a_crash_that_is_not_the_variants_fault_is_no_loss(repo, drive, trouble, error):
    arena(repo, 'touch "$LOG/bred"; ' + ALL_RULES.format("prompt.md"), f"{trouble}\n{ANSWER}", **QUICK)
    run = drive().run("breed")
    assert error in run.error and bool(run.proposal) != bool(error)
    assert not any("counts as wrong" in each for each in run.flags)


def test_follow_up_tests_the_operators_edit_and_not_the_champion(repo, drive):
    log = arena(
        repo, ALL_RULES.format("prompt.md"), 'cat "$JUMAR_SYSTEM_FILE" >> "$LOG/system"\n' + ANSWER, **QUICK
    )
    clock = Clock()
    driver = drive(clock, armed=True)
    id = driver.run("breed").proposal
    edited = driver.gate.edit(id, driver.store.proposals.diff(id).replace("+Mind ", "+Skip "))
    driver.approve(edited.id)
    (log.path / "system").unlink()
    clock.now += 8 * DAY
    driver.tick_until(lambda: driver.store.proposals[edited.id].finding)
    assert "Skip " in log.read("system") and "Mind " not in log.read("system")


def test_follow_up_tests_the_agent_that_the_operator_put_in_its_place(repo, drive):
    log = project(repo, fixtures=10, margin=0.45, live=True)
    clock = Clock()
    driver = drive(clock, armed=True)
    id = driver.run("cheaper").proposal
    edited = driver.approve(
        driver.gate.edit(id, driver.store.proposals.diff(id).replace("small", "middle")).id
    )
    (log.path / "answer").unlink()
    clock.now += 8 * DAY
    driver.tick_until(lambda: driver.store.proposals[edited.id].finding)
    assert set(log.lines("answer")) == {"big", "middle"}


def test_a_sealed_set_serves_so_many_tests_whatever_is_approved_and_is_then_replaced(
    repo, drive, monkeypatch
):
    monkeypatch.setattr(sealed, "MOST", 2)
    arena(repo, **QUICK | {"fixtures": 8})
    driver = drive()
    driver.store.set_fact(sealed.TESTS.of("breed"), ["an earlier prompt and its challenger"])
    repo.commit({"tools/mutate.sh": ALL_RULES.format("prompt.md")})
    last = driver.run("breed")
    assert "98% interval" in driver.output(last) and "Add new fixtures" in last.flags[-1]
    assert "used up, after 2 tests: add at least 3 new fixtures" in driver.run("breed").error
    repo.commit({"fixtures.jsonl": rows(11)})
    assert "on 3 fixtures" in (output := driver.output(driver.run("breed"))) and "90% interval" in output


def test_useless_champions_pass_on_few_sealed_sets_however_many_nights_they_come():
    def passes(dice, alpha):
        test = BettingTest()
        for _ in range(30):
            test.add(dice.choice((-1, 1)))
            if test.n % 6 == 0 and test.above(0, alpha):
                return True
        return False

    alphas, dice = [sealed.alpha_of(n) for n in range(1, sealed.MOST + 1)], random.Random(0)
    assert sum(alphas) < 0.08
    assert sum(any(passes(dice, alpha) for alpha in alphas) for _ in range(100)) <= 8
