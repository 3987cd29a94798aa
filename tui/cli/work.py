"""Commands that start runs and chains."""

import re
import sys
from typing import Any

import click

from jumar.core.errors import InputError
from jumar.core.supervisor import Supervisor, setup
from jumar.core.supervisor.records import run_json
from jumar.core.supervisor.text import SMALL, Duration, badge, digest, read_text
from jumar.tui.cli.common import DIRECTIONS, Category, command, emit, emit_table, supervisor
from jumar.tui.cli.live import live
from jumar.tui.cli.progress import detach_option, follow

QUESTIONS = {
    "goal": "Goal (what should improve)",
    "scope": "Scope (the files that may change, as globs)",
    "verify": "Verify (a command that prints the metric)",
    "agent": "Agent (claude, codex, gemini, opencode, tune, or a command)",
    "direction": "Direction (is lower or higher better)",
}


def _duration(text: str) -> str:
    Duration.parse(text)  # click reports its ValueError under the flag's name
    return text


iterations_option = click.option("--iterations", type=int, help="How many attempts to make.")
time_option = click.option(
    "--for", "max_time", type=_duration, metavar="TIME", help="Go on until this time is up, such as 8h."
)
workers_option = click.option("--workers", type=int, help="How many attempts to make at once.")


@command("run", Category.RUN, "run speed --for 8h")
@click.argument("name")
@iterations_option
@time_option
@workers_option
@click.option("--budget", "budget_usd", type=float, metavar="USD", help="The most that the run may spend.")
@click.option(
    "--input", "text", default="", help="The run's input, or a search's hint; - reads standard input."
)
@detach_option
def run(name: str, text: str, detach: bool, **options: Any) -> int:
    """Run a workflow and wait for it, or join the run of it that is under way.

    A search that is under way takes the new limits, and --input as an idea.
    """
    text = read_text("-") if text == "-" else text
    jumar = supervisor()
    given = {key: value for key, value in options.items() if value is not None}
    return follow(jumar, lambda: jumar.start(name, text, **given), detach)


@command("optimize", Category.RUN, 'optimize --goal "Less time" --scope src --verify ./bench.sh')
@click.option("--goal", help="What should improve.")
@click.option("--scope", multiple=True, help="A glob of files that may change. Repeat it, or use commas.")
@click.option("--verify", help="A command that prints the metric.")
@click.option("--direction", type=DIRECTIONS, help="Which is better.")
@click.option("--guard", help="A command that must go on passing.")
@click.option(
    "--agent", help="An agent's name, or a command. By default, the one that is set up or installed."
)
@iterations_option
@time_option
@workers_option
@click.option("--noise", help="auto, low, medium or high.")
@click.option("--min-delta", help="The least gain worth keeping, such as 0.5, 20ms or 2%.")
@click.option("--metric", help="Which metric, if verify prints several.")
@click.option("--target", help="Stop at this value, such as 0.9 or 500ms.")
@click.option("--limit", "limits", multiple=True, help='A bound on another metric, such as "peak <= +20%".')
@click.option("--same", help="A command that must print what it prints on the baseline.")
@click.option("--holdout", help="A command that must confirm the gain.")
@click.option("--hidden", multiple=True, help="An untracked path that only the holdout may read.")
@click.option("--protect", multiple=True, help="A glob of files that never change.")
@click.option("--setup", help="A command to run once in each worktree.")
@click.option("--build", help="A command to run once for each commit, untimed.")
@click.option("--name", help="The workflow's name. By default it comes from the goal.")
@click.option("--from", "file", metavar="FILE", help="A file of Goal:, Scope:, Verify: ... lines.")
@detach_option
def optimize(file: str | None, name: str | None, limits: tuple[str, ...], detach: bool, **flags: Any) -> int:
    """Improve code against a metric, with no config."""
    jumar = supervisor()
    options = setup.parse_brief(read_text(file, SMALL), file) if file else {}
    for key, value in flags.items():
        if value not in (None, ()):
            options[key] = setup.typed(key, ",".join(value) + ",") if isinstance(value, tuple) else value
    if limits:
        options["limits"] = _limits(limits)
    _complete(jumar, options)
    name = (
        name
        or "-".join(re.findall(r"[a-z0-9]+", options["goal"].lower())[:5])[:48]
        or digest(options["goal"])[:8]
    )
    return follow(jumar, lambda: jumar.start(name, kind="optimize", **options), detach)


def _limits(flags: tuple[str, ...]) -> dict[str, str]:
    limits: dict[str, str] = {}
    for flag in flags:
        if not (found := re.fullmatch(r"\s*(\S.*?)\s*([<>][^<>]*)", flag)):
            raise InputError(f'--limit {flag!r} is not a name and a bound, such as "peak <= +20%".')
        if limits.setdefault(found[1], found[2]) != found[2]:
            raise InputError(f"--limit names {found[1]} twice: a metric has one limit.")
    return limits


def _complete(jumar: Supervisor, options: dict[str, Any]) -> None:
    """Ask for all that is missing on a terminal, and list it all otherwise."""
    if not options.get("agent"):
        options["agent"] = next(iter(setup.agents_at_hand(jumar)), "")

    def missing() -> list[str]:
        unclear = setup.reads_as_decrease(options.get("goal", ""))
        return [key for key in QUESTIONS if not options.get(key) and (key != "direction" or unclear)]

    if missing() and not sys.stdin.isatty():
        lines = "".join(f"\n  --{key}: {QUESTIONS[key]}" for key in missing())
        raise InputError(f"These are missing:{lines}")
    while keys := missing():
        live.end()
        choice = DIRECTIONS if keys[0] == "direction" else None
        options[keys[0]] = setup.typed(keys[0], click.prompt(QUESTIONS[keys[0]], type=choice, err=True))


@command("compare", Category.LOOK, "compare speed main")
@click.argument("name")
@click.argument("a")
@click.argument("b", default="")
@detach_option
def compare(name: str, a: str, b: str, detach: bool) -> int:
    """Test B against A by a workflow's measure. Each is an attempt (RUN:N) or a git revision.

    With no B, it tests the working tree, uncommitted edits included.
    """
    jumar = supervisor()
    return follow(jumar, lambda: jumar.start_comparison(name, a, b), detach)


@command("chain-create", Category.RUN, "chain-create release.json")
@click.argument("file")
def chain_create(file: str) -> None:
    """Start the chain that a JSON file describes, and print its id."""
    chain = setup.parse_chain(read_text(file, SMALL), file)
    run = supervisor().start_chain(chain.steps, chain.pass_output)
    emit(run_json(run), run.id)


@command("chains", Category.LOOK, "chains")
def chains() -> None:
    """List chains, newest first."""
    found = supervisor().chains()
    shapes = [run_json(run) | {"current": c.current, "steps": c.steps, "runs": c.runs} for run, c in found]
    rows = (
        (
            run.id,
            badge(run.status),
            " > ".join(f"[{s}]" if n == c.current else s for n, s in enumerate(c.steps)),
            run.error or run.note,
        )
        for run, c in found
    )
    emit_table({"chains": shapes}, ("id", "status", "steps", "note"), rows, "<<**", "No chains yet.")


@command("chain-resume", Category.RUN, "chain-resume release")
@click.argument("id")
@detach_option
def chain_resume(id: str, detach: bool) -> int:
    """Go on with a chain from where it ended. Finished steps do not run again."""
    jumar = supervisor()
    return follow(jumar, lambda: jumar.rerun_chain(id), detach)


@command("chain-rerun", Category.RUN, "chain-rerun release --index 1")
@click.argument("id")
@click.option("--index", type=int, required=True, help="The step to start from, counted from 0.")
@detach_option
def chain_rerun(id: str, index: int, detach: bool) -> int:
    """Run a chain again from one of its steps."""
    jumar = supervisor()
    return follow(jumar, lambda: jumar.rerun_chain(id, index), detach)
