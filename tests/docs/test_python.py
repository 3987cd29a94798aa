"""docs/python.md is the public API: its examples run, and its tables match the code."""

import inspect
import re
import sys
from operator import attrgetter

from jumar.core.supervisor import Supervisor, records, steering
from jumar.core.supervisor.demo import make_demo
from tests.docs.pages import PAGES, blocks

PAGE = PAGES["python"].read_text()
METHODS = dict(re.findall(r"(?m)^\| `([\w.]+)\((.*?)\)` \|", PAGE))
# What only the app and the commands call. A new method goes here or on the page, where it is a promise.
INTERNAL = """
    chains config_in_force direction failed_proposals file_problems find_attempt forecast gate_holding known progress
    read_transcript reader request revisions run_for score start_comparison start_pick start_rejection start_revise
    transcript trust_status workflow_names
"""
RELEASED = """
    run start wait approvals diff history events control compare approve pick revise reject undo config
    idea skip drop retest withdraw requests answer set_limits
"""


def test_the_examples_run(reader, tmp_path):
    (tmp_path / "page.py").write_text("".join(blocks("python", "python")))
    with Supervisor(make_demo(tmp_path / "demo")) as jumar:
        jumar.engine.attach()  # one engine then serves all the examples, which saves seconds
        printed = reader.shell(f"'{sys.executable}' ../page.py", jumar.root)
    comments = re.findall(r"print\(.*\)  # (.*)", PAGE)
    assert printed.startswith("finished 18529") and set(comments) <= set(printed.splitlines())
    for text in ("+++ b/squeeze.py", " applied\n", "attempt.finished", "proposals wait", "\ndone "):
        assert text in printed


def test_every_method_is_documented_or_known_to_be_internal():
    methods = {name for name, _ in inspect.getmembers(Supervisor, inspect.isfunction) if name[0] != "_"}
    assert methods - set(INTERNAL.split()) <= set(METHODS)
    assert set(RELEASED.split()) <= set(METHODS)


def test_each_documented_call_fits_the_method(repo):
    """The page may leave out a method's last parameters."""
    with Supervisor(repo.root) as jumar:
        for name, shown in METHODS.items():
            promised = inspect.signature(eval(f"lambda {shown}: None", {"inf": float("inf")})).parameters
            real = inspect.signature(attrgetter(name)(jumar)).parameters
            plain = [each.replace(annotation=each.empty) for each in real.values()]
            assert plain[: len(promised)] == list(promised.values()), name
            assert all(each.default is not each.empty for each in plain[len(promised) :]), name


def test_each_documented_field_exists():
    rows = re.findall(r"(?m)^\| `([A-Z]\w+)` \| (.*?) \|", PAGE)
    for name, fields in rows:
        record = getattr(steering if name == "Request" else records, name)
        assert all(hasattr(record, field) for field in re.findall(r"\w+", fields)), name
    assert rows
