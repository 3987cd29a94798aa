import csv
import io
import zipfile

import pytest

from jumar.core.engine.retention import expire
from jumar.core.errors import InputError
from jumar.core.supervisor import Supervisor
from tests.support import SHARED, Clock, Repo, needs_shared
from tests.toy import config, put, search, task, transcript

LOG = "commit\tloss\tstatus\tdescription\nabc1234\t2.5\tkeep\tbaseline\nbcd2345\t0\tcrash\tOOM\n"
LOG += "cde3456\t2.7\tdiscard\t=HYPERLINK(1) | ![x](y)\n"
REAL = {
    "karpathy+autoresearch__results.tsv",
    "AlexChen31337+qwen35-moe-offload__results.tsv",
    "Shopify+liquid__autoresearch.jsonl",
    "thanhnt-sm+eco_support_net_oracle__loop-results.tsv",
}


@pytest.fixture
def jumar(repo):
    with Supervisor(repo.root) as opened:
        yield opened


def test_an_imported_log_is_history_once_and_the_agent_knows_it(repo, drive, jumar):
    search(repo, "true").write({"results.tsv": LOG})
    first, second = (jumar.archive.import_file(repo.root / "results.tsv", "up") for _ in range(2))
    assert (first.added, second.added, jumar.direction("up")) == ({"attempts": 3}, {"attempts": 0}, "lower")
    assert [row.metric for row in jumar.history("up")] == [2.5, None, 2.7]
    driver = drive()
    assert "OOM" in transcript(driver, driver.run("up"), 1)


@needs_shared
@pytest.mark.parametrize("name", sorted(REAL))
def test_real_logs_come_in_under_a_new_name_and_go_out_whole(repo, jumar, name):
    added = jumar.archive.import_file(SHARED / "data/real" / name, "old").added["attempts"]
    for format in ("tsv", "csv", "jsonl"):
        (file := repo.root / f"out.{format}").write_text(jumar.archive.export("old", format))
        assert jumar.archive.import_file(file, format).added["attempts"] == added > 5
        assert jumar.archive.export(format) == jumar.archive.export("old")
        assert not jumar.archive.import_file(file, "old").added["attempts"]


def test_the_projects_own_ledger_adds_nothing_and_is_only_appended_to(repo, drive, jumar):
    search(repo, put(12), put(3))
    driver = drive()
    driver.run("up")
    before = repo.read("loop-results.tsv")
    assert not jumar.archive.import_file(repo.root / "loop-results.tsv", "up").added["attempts"]
    driver.run("up")
    assert repo.read("loop-results.tsv").startswith(before)


def test_a_ledger_of_another_tool_is_left_alone(repo, drive):
    search(repo, put(12)).write({"loop-results.tsv": LOG})
    drive().run("up")
    assert (repo.read("loop-results.tsv"), "keep" in repo.read("loop-results.up.tsv")) == (LOG, True)


def test_text_stays_text_in_an_export_and_a_report(repo, jumar):
    jumar.archive.import_file(
        repo.write({"results.tsv": LOG.replace("2.7\tdiscard", "2.2\tkeep")}).root / "results.tsv", "old"
    )
    assert list(csv.reader(io.StringIO(jumar.archive.export("old", "csv"))))[-1][-1].startswith("'=")
    report = jumar.reports.markdown("old")
    assert "from 2.5 to 2.2 (lower is better)" in report
    assert r"\| !\[x\](y)" in report
    assert report.count("●") == 3


def test_a_bundle_carries_history_commits_state_and_proposals_to_another_clone(repo, drive, jumar, tmp_path):
    search(repo, "echo $(($(cat src/value) + 1)) > src/value")
    memo = config(memo=task("echo x >> m; cat m", state=["m"]))
    repo.commit({"jumar.toml": repo.read("jumar.toml") + memo})
    driver = drive()
    first, _ = driver.run("up"), driver.run("memo")
    jumar.archive.bundle(bundle := tmp_path / "all.bundle")
    clone = Repo(tmp_path / "clone")
    clone.git("remote", "add", "origin", str(repo.root))
    clone.git("pull", "origin", "main")
    assert clone.json("import", bundle)["added"] == {
        "runs": 2,
        "attempts": 2,
        "evaluations": 0,
        "proposals": 1,
    }
    assert not any(clone.json("import", bundle)["added"].values())
    (offered,) = clone.json("approvals")["approvals"]
    assert (offered["id"], "+11" in clone.read(offered["file"])) == (first.proposal, True)
    assert clone.json("run", "memo")["output"] == "x\nx\n"
    second = clone.json("run", "up")
    clone.jumar("export", "up", "--bundle", bundle)
    repo.jumar("import", bundle)
    assert [each["id"] for each in repo.json("approvals")["approvals"]] == [second["proposal"]]
    assert jumar.store.runs.count(workflow="memo") == 1
    repo.jumar("approve", second["proposal"])
    assert repo.read("src/value") == "12\n"


def test_a_zip_that_is_no_bundle_is_refused(repo, jumar):
    with zipfile.ZipFile(file := repo.root / "results.xlsx", "w") as archive:
        archive.writestr("sheet.xml", "")
    with pytest.raises(InputError, match="save a spreadsheet as CSV"):
        jumar.archive.import_file(file, "old")


def test_keeps_are_reachable_after_clearing_up(repo, drive, jumar):
    search(repo, put(11), put(12), put(3), put(13))
    driver = drive()
    driver.run("up")
    driver.close()
    assert jumar.archive.gc() > 0
    repo.git("branch", "-D", "jumar/up")
    repo.git("gc", "--prune=now", "-q")
    assert [repo.git("show", f"{row.commit}:src/value") for row in jumar.history("up")] == [
        "10",
        "11",
        "12",
        "3",
        "13",
    ]


def test_retention_takes_old_transcripts_and_leaves_results_and_state(repo, drive):
    repo.commit(
        {"jumar.toml": config(job=task("echo x >> m; cat m; touch out edit", state=["m"], outputs=["out"]))}
    )
    driver = drive(clock := Clock())
    first, _ = driver.run("job"), driver.run("job")
    clock.now += 31 * 86400
    driver.settle()
    assert [path.name for path in driver.store.runs.folder(first.id).iterdir()] == ["outputs"]
    assert len(list(repo.root.glob("proposals/*"))) == 1
    assert driver.output(third := driver.run("job")) == "x\nx\nx\n"
    expire(driver.project, driver.store, driver.services.files.config(), outputs=True)
    assert [driver.store.runs.folder(run.id).exists() for run in (first, third)] == [False, True]
