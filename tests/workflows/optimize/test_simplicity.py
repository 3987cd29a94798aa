import pytest

from tests.toy import attempts, put, search, statuses

UNUSED = "".join(f"def spare{n}(a, b):\n    return a + b * {n}\n" for n in range(3))
NOTES = "".join(f"# a remark of several words, number {n}\n" for n in range(9))
FILES = {
    "src/code.py": NOTES + UNUSED,
    "src/README.md": NOTES,
    "src/data.json": "[\n" + '{"a": true},\n' * 30 + "1]\n",
}
CUT = "sed -i '/^#/!d' src/code.py"
NOISY = "awk -v seed=$JUMAR_SEED '{ srand(seed); print $1 + rand() }' src/value"


@pytest.mark.parametrize("keys", [{}, {"holdout": "cat src/value; true"}, {"verify": NOISY}])
def test_the_same_result_in_less_code_is_kept_and_labelled(repo, drive, keys):
    search(repo, CUT, files=FILES, guard="true", **keys)
    if "verify" in keys:  # the seed's noise cancels in a pair, once a first run has passed the screen
        search(
            repo,
            *(f"{CUT}; echo '# {n}' >> src/code.py" for n in range(6)),
            files=FILES,
            guard="true",
            **keys,
        )
    driver = drive()
    run = driver.run("up")
    (keep,) = [row for row in attempts(driver, run) if row.status == "keep"]
    assert keep.is_simplification and keep.reason.startswith("A simplification")
    proposal = driver.approve(run.proposal)
    assert proposal.title.endswith("no gain, in less code") and "1 simplification" in " ".join(proposal.flags)
    assert "def" not in repo.read("src/code.py")


def test_a_simplification_is_still_one_once_it_is_measured_again(repo, drive):
    search(repo, CUT, files=FILES, guard="true")
    driver = drive()
    offered = driver.store.proposals[driver.run("up").proposal]
    repo.write({"jumar.toml": repo.read("jumar.toml").replace("cat src/value", "cat src/value; true")})
    landed = driver.approve(offered.id)
    assert landed.status == "applied" and landed.title == offered.title and landed.flags == offered.flags
    assert "(0, simplification)" in offered.body and "(0, simplification)" in landed.body
    assert "Proof: simplification" in repo.git("log", "-1", "--format=%B")


def test_less_prose_less_data_and_a_worse_result_are_no_simplification(repo, drive):
    moves = (
        "sed -i '/^#/d' src/code.py",
        "rm src/README.md",
        "rm src/data.json",
        f"{CUT}; {put(9)}",
        f"{CUT}; {put(11)}",
    )
    search(repo, *moves, files=FILES, guard="true")
    driver = drive()
    run = driver.run("up")
    assert statuses(driver, run) == ["discard"] * 4 + ["keep"]
    assert not attempts(driver, run)[-1].is_simplification


@pytest.mark.parametrize(
    ("guard", "status"), [(None, "discard"), ("grep -q spare src/code.py", "guard-failed")]
)
def test_a_simplification_needs_a_guard_that_passes(repo, drive, guard, status):
    search(repo, CUT, files=FILES, guard=guard, scope=["src/code.py", "src/value"])
    driver = drive()
    run = driver.run("up")
    assert statuses(driver, run) == [status] and not run.proposal
