"""The docs are checked against the code, and their examples are run."""

import re
import subprocess
from pathlib import Path

import click
import pytest
import yaml

from jumar.core.config.directives import ROLES
from jumar.core.config.goal_file import parse_brief
from jumar.core.config.parser import Config, parse_config
from jumar.core.config.specs import AgentSpec, Trigger, WorkflowSpec
from jumar.core.workflows import SPECS
from jumar.tui.cli import main
from tests.docs.pages import PAGES, blocks
from tests.support import JUMAR, Repo
from tests.toy import search

GUIDES = {"chain": "tasks", "task": "tasks", "evaluate": "program", "drift": "program"}
GUIDES |= {"bugs": "maintenance", "enhance": "maintenance"}


def unnamed(page, names):
    return [name for name in names if not re.search(rf"`{name}\b", PAGES[page].read_text())]


def test_every_command_and_option_is_documented_and_no_other():
    context, reference = click.Context(main), PAGES["commands"].read_text().partition("## JSON")[0]
    rows = {row[1]: row[0] for row in re.finditer(r"(?m)^\| `([a-z-]+)\b.*", reference)}
    assert set(rows) == set(main.list_commands(context))
    for name, row in rows.items():
        options = {each for param in main.get_command(context, name).params for each in param.opts}
        assert set(re.findall(r"--[a-z-]+", row)) == {each for each in options if each[:2] == "--"} - {
            "--json"
        }


def test_every_key_is_documented():
    shared = WorkflowSpec.__struct_fields__
    assert not unnamed("config", [*shared, *SPECS])
    assert not unnamed("agents", AgentSpec.__struct_fields__)
    assert not unnamed("tasks", [*Trigger.__struct_fields__, *ROLES])
    for kind, spec in SPECS.items():
        assert not unnamed(GUIDES.get(kind, kind), set(spec.__struct_encode_fields__) - set(shared)), kind


@pytest.mark.parametrize("page", PAGES)
def test_configs_are_valid_and_links_lead_somewhere(page):
    for text in blocks(page, "toml"):
        parse_config(text, SPECS)
    prose = re.sub(r"(?ms)^```.*?^```", "", PAGES[page].read_text())
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        target = PAGES[page].parent / file if file else PAGES[page]
        assert target.exists(), file
        if anchor:
            titles = re.findall(r"(?m)^#+ (.*)", target.read_text())
            assert anchor in [re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles]


def test_the_brief_is_a_workflow():
    (brief,) = blocks("optimize", "text")
    assert (
        Config(specs=SPECS)
        .workflow("a", parse_brief(brief, "brief") | {"kind": "optimize", "agent": "tune"})
        .iterations
        == 20
    )


def test_the_nightly_job_remembers(repo, tmp_path):
    search(repo, "echo $(($(cat src/value) + 1)) > src/value", target=None)
    repo.commit({"jumar.toml": repo.read("jumar.toml").replace("workflows.up", "workflows.speed")})
    (job,) = blocks("automation", "yaml")
    steps = yaml.safe_load(job)["jobs"]["optimize"]["steps"]
    script = "\n".join(step["run"] for step in steps if "env" in step).replace("--for 4h", "")
    for night in (1, 2):
        repo.git("clone", "-q", ".", str(runner := tmp_path / f"night{night}"))
        env = {
            "HOME": tmp_path,
            "PATH": f"{Path(JUMAR).parent}:/usr/bin:/bin",
            "JUMAR_HOME": tmp_path / "home",
        }
        env["GITHUB_STEP_SUMMARY"] = tmp_path / "summary"
        subprocess.run(["sh", "-ec", script], cwd=Repo(runner).root, env=env, check=True, capture_output=True)
    assert repo.git("show", "jumar/speed:src/value") == "12"
    assert "from 10 to 12" in (tmp_path / "summary").read_text()
