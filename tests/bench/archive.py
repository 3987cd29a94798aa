"""The CPU time and peak memory of `jumar import` and `jumar export`, in each format.

python -m tests.bench.archive [ROWS...]
"""

import json
import os
import random
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.bench.stage import scratch_repo, table
from tests.support import JUMAR

COLUMNS = ("iteration", "commit", "metric", "status", "description")


def attempts(rows):
    dice = random.Random(0)
    for n in range(rows):
        status = "discard" if n % 9 else "keep"
        yield n, f"{dice.getrandbits(28):07x}", round(dice.uniform(1, 9), 3), status, f"try idea {n}"


def lines(kind, rows):
    if kind in ("tsv", "csv"):
        delimiter = "\t" if kind == "tsv" else ","
        yield delimiter.join(COLUMNS)
        yield from (delimiter.join(map(str, row)) for row in attempts(rows))
    elif kind == "jsonl":
        yield from (json.dumps(dict(zip(COLUMNS, row, strict=True))) for row in attempts(rows))
    else:
        for n, run, value, *_ in attempts(rows):
            scores = {"depth": round(value / 10, 2), "tone": 0.5}
            yield json.dumps({"run_id": run, "timestamp": 1_700_000_000 + n, "scores": scores})


def cost(repo, *arguments):
    quiet = subprocess.DEVNULL
    process = subprocess.Popen([JUMAR, *map(str, arguments)], cwd=repo.root, stdout=quiet, stderr=quiet)
    _, status, used = os.wait4(process.pid, 0)
    return "refused" if status else f"{used.ru_utime + used.ru_stime:.1f} s, {used.ru_maxrss / 1000:.0f} MB"


def costs(rows, folder):
    found, bundle = {}, folder / "bundle"
    for kind in ("tsv", "csv", "jsonl", "scores"):
        with (file := folder / "log").open("w") as out:
            out.writelines(line + "\n" for line in lines(kind, rows))
        with scratch_repo() as repo:
            repo.commit().jumar("status")  # the store is made first
            found[f"import {kind}"] = cost(repo, "import", file, "--workflow", "old")
            for format in {"tsv": ("tsv", "csv", "jsonl"), "scores": ("jsonl", "csv")}.get(kind, ()):
                what = "scores" if kind == "scores" else "attempts"
                found[f"export {what} as {format}"] = cost(repo, "export", "old", "--format", format)
            if kind == "tsv":
                found["export a bundle"] = cost(repo, "export", "--bundle", bundle)
        print(rows, found, file=sys.stderr)
    with scratch_repo() as repo:
        repo.commit().jumar("status")
        return found | {"import a bundle": cost(repo, "import", bundle)}


if __name__ == "__main__":
    sizes = [int(each) for each in sys.argv[1:]] or [1000, 10_000, 1_000_000]
    with tempfile.TemporaryDirectory() as temporary:
        columns = [costs(rows, Path(temporary)) for rows in sizes]
    rows = ((name, *(column[name] for column in columns)) for name in sorted(columns[0]))
    table(["Command", *(f"{size:,} rows" for size in sizes)], rows)
