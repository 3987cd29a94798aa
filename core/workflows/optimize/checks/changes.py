"""What can be told from a change without running it."""

import re

from jumar.core.text import digest
from jumar.core.text.diffs import parse_diff
from jumar.core.text.units import count, some
from jumar.core.workflows.optimize.state import OptimizeRun
from jumar.core.workspace.git import Diff

_SEED = r"""(?x) ( (?: (?:\b|_)(?i:seed)(?:_?(?i:value))? | [a-z]Seed | random_state | PRNGKey | default_rng
    | RandomState | \bRandom | srand | seed_everything | seed_all | seed_from_u64 | seedrandom | JUMAR_SEED )
    ["']? (?: :\s*\w+\s*= )? [\s=:,("']+ (?: (?:default\s*=|int\() \s* )? ) -?\d[\dA-Fa-fx_]* """
_COMMENT = r"(^|\s)(#|//).*"
_SUPPRESSION = (
    r"(?i)noqa|pragma: ?no (cover|branch)|(type|pyright|mypy): ?ignore|pylint: ?disable|eslint-disable|nolint|nosec"
    r"|(istanbul|c8|v8|biome)[ -]ignore|@ts-(ignore|nocheck|expect-error)|#!?\[(allow\(|ignore)|@SuppressWarnings"
    r"|mark\.(skip|xfail)|unittest\.skip|\b(it|test|describe)\.(skip|only)\b"
)
_TEST = r"""(?:(?:async )?def (test\w*)|func (Test\w*)|(?:it|test)\(\s*["'`](.+?)["'`])"""
_RUST_TEST = r"#\[(?:\w+::)*test\b.*?\]\s*(?:#\[.*?\]\s*)*(?:pub )?(?:async )?fn (\w+)"
_TEST_START = rf"(?m)^(?P<indent>[ \t]*+)(?:{_RUST_TEST}|{_TEST})"
_COVERAGE = r"(?i)coverage|--cov|-cover|llvm-cov|tarpaulin|\b(nyc|c8|[lg]covr?)\b"
FILES = 200  # of a diff, whose whole texts are read


def fingerprint(diff: Diff) -> str:
    """Equal for the same edit in the same surroundings, wherever those have moved to."""
    binary = [change.blob for change in diff.changes] if "\nBinary files " in diff.text else []
    return digest(re.sub(r"(?m)^(index .*|@@ .*? @@)", "", diff.text) + "".join(binary))


def seed_refusal(diff: Diff) -> str | None:
    """A change of seed is a new roll of the dice, and would be proven on every pair."""
    if not re.search(_SEED, diff.text):
        return None
    files = parse_diff(diff.text)
    before, after = (
        _code([line for file in files for line in getattr(file, side)]) for side in ("removed", "added")
    )
    if before != after and re.sub(_SEED, r"\1", before) == re.sub(_SEED, r"\1", after):
        return "It only moves a seed, which is luck and not a gain."
    return None


def suspicions(diff: Diff) -> list[str]:
    """Ways of moving a metric without improving anything, for the operator to look at."""
    files = parse_diff(diff.text)
    added, removed = (
        [line for file in files for line in getattr(file, side)] for side in ("added", "removed")
    )
    flags = []
    silenced = {file.path: _silencers(file.added) - _silencers(file.removed) for file in files}
    if places := {path: more for path, more in silenced.items() if more > 0}:
        flags.append(
            f"Adds {count(sum(places.values()), 'suppression comment')} or skips, in {', '.join(places)}."
        )
    if gone := sorted(_tests(removed) - _tests(added)):
        flags.append(f"Removes {count(len(gone), 'test')}: {', '.join(gone[:10])}.")
    return flags


def evasions(run: OptimizeRun, base: str, commit: str) -> list[str]:
    """As `suspicions`, for what takes whole files to see: tests that are rewritten, and coverage by deletion."""
    git, spec = run.git, run.spec
    rewritten, gone, shrunk = [], [], {}
    for file in parse_diff(git.diff(base, commit).text)[:FILES]:
        if file.new or file.binary:
            continue
        old, new = git.read(base, file.old_path) or "", git.read(commit, file.path) or ""
        before, after = _test_bodies(old), _test_bodies(new)
        rewritten += [name for name, body in before.items() if after.get(name, body) != body]
        gone += [name for name in before if name not in after and file.path.endswith(".rs")]
        fewer = len(_code(file.removed).splitlines()) - len(_code(file.added).splitlines())
        if fewer > 0 and not re.search(r"(?i)(\b|_)(tests?|spec)(\b|_)", file.path):
            shrunk[file.path] = fewer
    flags = [
        f"{verb} {count(len(names), 'test')}: {', '.join(names[:10])}."
        for verb, names in (("Rewrites", rewritten), ("Removes", gone))
        if names
    ]
    if shrunk and re.search(_COVERAGE, f"{spec.goal} {spec.verify} {spec.metric}"):
        lines = count(sum(shrunk.values()), "line")
        flags.append(
            f"Deletes {lines} of code in {some(list(shrunk))}, which may raise coverage with no new test."
        )
    return flags


def _test_bodies(text: str) -> dict[str, str]:
    """Each test of a file by its name: its code down to the next line that is indented no further."""
    bodies = {}
    for found in re.finditer(_TEST_START, text):
        indent = len(found["indent"])
        end = re.compile(rf"(?m)^[ \t]{{0,{indent}}}[^\s)\]{{}}]").search(text, found.end())
        code = _code(text[found.start() : end.start() if end else None].split("\n"))
        bodies["".join(found.groups("")[1:])] = re.sub(r"[\s,}]", "", code)
    return bodies


def _code(lines: list[str]) -> str:
    return "\n".join(filter(None, (re.sub(_COMMENT, "", line).strip() for line in lines)))


def _silencers(lines: list[str]) -> int:
    return sum(bool(re.search(_SUPPRESSION, line)) for line in lines)


def _tests(lines: list[str]) -> set[str]:
    return {"".join(found.groups("")) for line in lines if (found := re.match(_TEST, line.lstrip()))}
