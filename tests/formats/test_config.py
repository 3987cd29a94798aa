import random
import re
from pathlib import Path

import pytest

from jumar.core.config.goal_file import parse_brief
from jumar.core.config.parser import parse_config
from jumar.core.errors import InputError
from jumar.core.text.units import Duration
from jumar.core.workflows import SPECS

TASK = '[workflows.a]\nkind = "task"\nrun = "true"\n'
SEARCH = '[workflows.a]\nkind = "optimize"\nscope = "src"\nverify = "x"\nagent = "tune"\n'


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (TASK + "timout = '1s'", r"line 4: .*unknown key \(the nearest is 'timeout'\)"),
        (TASK + "timeout = 90", 'line 4: .*not a duration such as "90s"'),
        (TASK + "on = [{ evry = '1h' }]", "nearest is 'every'"),
        (TASK + "on = [{ cron = '61 * * * *' }]", "cron line"),
        (TASK + "on = [{ cron = '0 9 * * *', zone = 'Mars/Base' }]", "not a time zone"),
        (TASK + "on = [{ cron = '0 9 * * *', zone = '../x' }]", "line 4"),
        (TASK + "on = [{ after = 'a' }]", "cycle: a -> a"),
        (TASK + "on = [{ after = 'b' }]\n[workflows.b]\nkind = 'chain'\nsteps = ['a', 'b']", "cycle"),
        (TASK + "on = [{ after = 'aa' }]", "no workflow 'aa'"),
        (TASK + "run = 'twice'\n", "not valid TOML.*line 4"),
        ("[workflows.a]\nkind = 'optimize'", "goal, scope, verify, agent must be set"),
        (SEARCH + "goal = 'Cut latency'", "no direction is given"),
        (SEARCH + "goal = 'Raise it'\nnoise = 'some'", "not one of auto, .*low"),
        (SEARCH.replace("tune", "cluade") + "goal = 'Raise it'", "nearest is 'claude'"),
        (TASK + "notify = “mail”\n", "line 4.*curly quotes"),
        (TASK + 'notify = "a\\u0000"', "notify: holds a NUL"),
        ("[workflow.a]", "nearest is 'workflows'"),
        ("a = " + "[" * 5000, "nested too deeply"),
    ],
)
def test_a_fault_is_named(text, words):
    with pytest.raises(InputError, match=words):
        parse_config(text, SPECS)


def test_a_workflow_inherits_settings_and_adds_to_what_is_protected():
    spec = parse_config(f"[settings]\ntimeout = '2m'\nprotect = ['a']\n{TASK}protect = 'b'", SPECS).workflow(
        "a"
    )
    assert (spec.timeout, spec.protect) == (120, ("a", "b"))


@pytest.mark.parametrize(
    ("text", "seconds"), [("90s", 90), ("1h 30m", 5400), ("2 hours", 7200), ("0.5D", 43200)]
)
def test_durations(text, seconds):
    assert Duration.parse(text) == seconds


def test_no_damage_to_a_documented_config_crashes():
    pages = "".join(path.read_text() for path in sorted(Path(__file__).parents[2].glob("docs/*.md")))
    configs = [text.split("\n") for text in re.findall(r"```toml\n(.*?)```", pages, re.DOTALL)]
    draw, refused = random.Random(1), 0
    values = ["0", "-1", "nan", "inf", "true", '""', '"x"', "[]", "[1]", "[[]]", "{}", "[{}]", "2027-01-01"]
    for _ in range(600):
        lines = draw.choice(configs)
        n = draw.choice([n for n, line in enumerate(lines) if " = " in line])
        damaged = [*lines[:n], f"{lines[n].split()[0]} = {draw.choice(values)}", *lines[n + 1 :]]
        try:
            parse_config("\n".join(damaged), SPECS)
        except InputError:
            refused += 1
    assert refused > 300


def test_a_brief_as_people_type_it():
    text = "# Tonight\n\n- **Goal:** Cut: the time\nSCOPE: `src/**, lib/*.py`\n"
    text += "Verify: a \\\n | b\nMin-Delta: 2%\nDirection: Lower is better\nIterations: 5\n"
    assert parse_brief(text, "brief") == {
        "goal": "Cut: the time",
        "scope": ["src/**", "lib/*.py"],
        "verify": "a | b",
        "min_delta": "2%",
        "direction": "lower",
        "iterations": 5,
    }


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Gaol: x", "line 1: .*nearest is 'goal'"),
        ("Goal: a\nGoal: b", "twice"),
        ("Iterations: ten", "a number"),
    ],
)
def test_a_fault_in_a_brief_is_named(text, words):
    with pytest.raises(InputError, match=words):
        parse_brief(text, "brief")
