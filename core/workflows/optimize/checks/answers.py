"""`same`: a command that must print on each keep what it printed on the baseline."""

from itertools import zip_longest

from jumar.core.errors import JumarError
from jumar.core.run.checks import Check
from jumar.core.text import digest, one_line
from jumar.core.workflows.optimize.state import OptimizeRun
from jumar.core.workspace.processes import Outcome

REPEATS = 3  # runs on the baseline that must agree
SHOWN = 100  # characters around the first one that differs


def expected(run: OptimizeRun, base: str) -> str:
    """A digest of what `same` prints on the baseline. It raises if that is nothing to compare with."""
    return run.once(_key(run, base), str, lambda: digest(_repeated(run, base)))


def difference(run: OptimizeRun, base: str, commit: str) -> str | None:
    """Where a commit's answers first differ from the baseline's, or None if they are the same."""
    answer = expected(run, base)
    if run.has_passed(_evidence(run, answer), commit):
        return None
    (outcome,) = _run(run, [commit])
    found = None
    if not outcome.ok:
        found = f"It {_ending(outcome)}"
    elif digest(outcome.stdout) != answer:  # the baseline's own answer may have changed, as with the date
        now = _repeated(run, base, known=answer)
        run.save(_key(run, base), answer := digest(now))
        found = _first_difference(now, outcome.stdout, ("baseline", "change"))
    found = found and run.mask(found)
    run.record_outcome(_evidence(run, answer), commit, outcome, passed=not found, output=found or "")
    return found


def has_passed(run: OptimizeRun, base: str, commit: str) -> bool:
    answer = run.load(_key(run, base), str)
    return answer is not None and run.has_passed(_evidence(run, answer), commit)


def _key(run: OptimizeRun, base: str) -> str:
    return f"same {Check(run.spec.same).terms(run.spec)} {base}"


def _evidence(run: OptimizeRun, answer: str) -> Check:
    """The expected answer is one of the terms, so a pass counts against no other baseline."""
    return Check(run.spec.same, stdin=answer)


def _run(run: OptimizeRun, commits: list[str]) -> list[Outcome]:
    run.trace.phase("same")
    run.trace.heading("same")
    return run.measure(run.command(run.spec.same, {"JUMAR_SEED": "0"}), commits, quiet=True)


def _repeated(run: OptimizeRun, base: str, known: str = "") -> str:
    """What the baseline prints: so often that it is seen to repeat, or once if that is the `known` digest."""
    outcomes = _run(run, [base])
    first = outcomes[0].stdout
    if outcomes[0].ok and digest(first) != known:
        outcomes += _run(run, [base] * (REPEATS - 1))
    for each in outcomes:
        if not each.ok:
            raise JumarError(f"`same` fails on the baseline: it {_ending(each)}")
        if where := _first_difference(first, each.stdout, ("one run", "another")):
            raise JumarError(
                "`same` is not repeatable on the baseline: leave times, dates and paths out of what it prints, "
                f"and fix its seeds and its order. {run.mask(where)}"
            )
    if not first.strip():
        raise JumarError(
            "`same` prints nothing on the baseline: have it print the results to standard output."
        )
    if "\ufffd" in first:
        raise JumarError("`same` prints bytes that are not text: pipe its output through `cksum`.")
    return first


def _ending(outcome: Outcome) -> str:
    how = "timed out" if outcome.timed_out else f"exited with {outcome.code}"
    return f"{how}. Its output ends:\n{outcome.tail()}"


def _first_difference(old: str, new: str, names: tuple[str, str]) -> str | None:
    if old == new:
        return None
    lines = enumerate(zip_longest(old.split("\n"), new.split("\n")), 1)
    place, pair = next((n, pair) for n, pair in lines if pair[0] != pair[1])
    column = next((n for n, (a, b) in enumerate(zip_longest(pair[0] or "", pair[1] or "")) if a != b), 0)
    start = max(column - SHOWN // 2, 0)
    shown = [
        "(the end)" if line is None else one_line(repr(line[start : start + SHOWN]), 999) for line in pair
    ]
    return f"Line {place} differs:\n{names[0]}: {shown[0]}\n{names[1]}: {shown[1]}"
