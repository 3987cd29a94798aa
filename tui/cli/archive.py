"""Commands that take history in, give it out, and clear up."""

import sys
from pathlib import Path

import click

from jumar.core.errors import InputError
from jumar.core.supervisor.text import count, write_text
from jumar.tui.cli.common import DIRECTIONS, Category, command, emit, print_json, say, supervisor, wants_json
from jumar.tui.cli.live import live

FORMATS = ("tsv", "csv", "jsonl")
TORN = 20  # rows that were left out, to name; --json has them all


@command("report", Category.KEEP, "report speed")
@click.argument("name")
@click.option("--metric", default="", help="Chart this one of the metrics that verify printed.")
def report(name: str, metric: str) -> None:
    """Print a Markdown summary of a workflow, with a chart."""
    text = supervisor().reports.markdown(name, metric)
    emit({"workflow": name, "report": text}, text)


@command("import", Category.KEEP, "import results.tsv --workflow speed")
@click.argument("file")
@click.option("--workflow", "name", default="", help="Whose history it is. A bundle needs none.")
@click.option("--metric", default="", help="The column that holds the metric.")
@click.option("--direction", type=DIRECTIONS, help="Which is better.")
def import_file(file: str, name: str, metric: str, direction: str | None) -> None:
    """Take in a log of attempts, evaluations.jsonl, tickets, or a bundle."""
    done = supervisor().archive.import_file(file, name, metric, direction or "")
    for line in (*done.assumed, *(f"Left out: {torn}" for torn in done.torn[:TORN]), *done.notes):
        say(line)
    if rest := done.torn[TORN:]:
        say(f"Left out: {count(len(rest), 'more row')}, which --json lists.")
    added = ", ".join(count(n, what.removesuffix("s")) for what, n in done.added.items() if n) or "nothing"
    known = f" It had {count(done.known, 'row')} of this file already." if done.known else ""
    emit(done, f"Added {added} to {done.workflow}.{known}")


@command("export", Category.KEEP, "export speed -o attempts.csv")
@click.argument("name", default="")
@click.option("--format", type=click.Choice(FORMATS), help="By default TSV, and JSONL for scores.")
@click.option(
    "--what", type=click.Choice(["attempts", "scores", "runs"]), help="By default the first it has."
)
@click.option("-o", "--output", metavar="FILE", type=Path, help="Write FILE, in the format of its ending.")
@click.option(
    "--bundle", metavar="FILE", type=Path, help="Write history, commits and proposals for another clone."
)
@click.option("--now", is_flag=True, help="Write the bundle without waiting for scoring and the like.")
def export(
    name: str, format: str | None, what: str | None, output: Path | None, bundle: Path | None, now: bool
) -> None:
    """Write a workflow's history as a table, or as a bundle."""
    if bundle and (format or what or output):
        raise InputError("A bundle holds everything in one format: leave out --format, --what and --output.")
    archive = supervisor().archive
    if bundle:
        if not now:
            archive.wait_for_followers(lambda run: say(f"Waiting for {run.workflow}; --now leaves it out."))
        names = archive.bundle(bundle, name)
        return emit({"bundle": bundle, "workflows": names}, f"Wrote {', '.join(names)} to {bundle}.")
    if not name:
        raise InputError("Name the workflow to export.")
    ending = output.suffix.lower()[1:] if output else ""
    lines = archive.export_lines(name, format or (ending if ending in FORMATS else ""), what or "")
    if output:
        write_text(output, lines)
        return emit({"workflow": name, "file": output}, f"Wrote {output}.")
    if wants_json():
        return print_json({"workflow": name, "text": "".join(lines)})
    if sys.stdout.isatty():
        live.end()
    sys.stdout.buffer.writelines(line.encode() for line in lines)
    return None


@command("gc", Category.KEEP, "gc --outputs")
@click.option("--outputs", is_flag=True, help="Also delete the files that runs past their retention kept.")
def gc(outputs: bool) -> None:
    """Delete idle worktrees and old transcripts. Scores, decisions and commits stay."""
    freed = supervisor().archive.gc(outputs=outputs)
    emit({"freed_bytes": freed}, f"Freed {freed / 1e6:,.1f} MB.")
