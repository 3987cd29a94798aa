"""Ready metrics. Each verify is plain shell, and prints no number unless its tool ran to the end."""

import shlex
from collections.abc import Iterator
from typing import Any

from msgspec import Struct

from jumar.core.proposals.policy import TEST_FOLDERS
from jumar.core.supervisor.setup.survey import (
    JAVASCRIPT,
    PYTHON,
    TYPESCRIPT,
    Survey,
    roots,
    scope,
    test_scope,
    words,
)

COVER = "Raise the share of lines that the tests cover, with tests that assert real behaviour"
MEND = "Mend what {} finds, without silencing it or changing what the code does"
COMPILED = (".rs", ".go", ".c", ".cc", ".cpp", ".h", ".hpp", ".java", ".rb", ".sh")


class Ready(Struct, frozen=True):
    name: str
    title: str
    table: dict[str, Any]  # an optimize workflow that lacks only its agent
    needs: str = ""  # what to install first


def ready_metrics(project: Survey, command: str = "") -> list[Ready]:
    """Those that fit the project. `command` is the one to time, in place of the tests."""
    return [*_python(project), *_javascript(project), *_wall_time(project, command)]


def _python(project: Survey) -> Iterator[Ready]:
    if not (sources := project.sources(PYTHON)):
        return
    python, targets, ruff = project.python, words(roots(sources)), project.program("ruff")
    guard = _pytest(project) or f"{python} -m compileall -q {targets}"
    if tests := test_scope(project.tests(PYTHON)):
        # Naming each file counts those that no test imports; a total of 0 means that other files were run.
        files = words(f"{root}/*.py" if root not in sources else root for root in roots(sources))
        others = words(
            f":!*/{name}" for name in ("test*.py", "*_test.py", "conftest.py", "tests/*", "test/*")
        )
        verify = (
            f"{python} -m pytest -q --cov-reset --cov=. --cov-report= --cov-fail-under=0 >&2 &&\n"
            f"git ls-files -z -- {files} {others} |\n"
            f"  xargs -0 {python} -m coverage report --format=total --precision=2 --fail-under=0.01\n"
        )
        table = _table(COVER, tests, verify, _pytest(project), "higher", 100)
        needs = "pytest and pytest-cov" * ("pytest_cov" not in project.modules)
        yield Ready("coverage", "The share of the Python sources that pytest covers", table, needs)
    verify = (
        f'{ruff or "ruff"} check --no-fix --exit-zero --output-format json-lines {targets} > "$TMPDIR/found" &&\n'
        '! grep invalid-syntax "$TMPDIR/found" && wc -l < "$TMPDIR/found"\n'
    )
    table = _table(MEND.format("ruff"), scope(sources), verify, guard, target=0)
    yield Ready("ruff", "The number of ruff's findings", table, "ruff" * (not ruff))
    # Its summary says "checked" only if no error kept it from reading everything.
    verify = (
        f'{python} -m mypy --error-summary {targets} > "$TMPDIR/found"; cat "$TMPDIR/found" >&2\n'
        "awk '/^Found .*checked/ { print $2 } /^Success/ { print 0 }' \"$TMPDIR/found\"\n"
    )
    table = _table(MEND.format("mypy"), scope(sources), verify, guard, target=0)
    yield Ready("mypy", "The number of mypy's type errors", table, "mypy" * ("mypy" not in project.modules))


def _javascript(project: Survey) -> Iterator[Ready]:
    if not (project.package and (sources := project.sources(JAVASCRIPT))):
        return
    guard = _npm_test(project)
    jest, eslint, tsc = map(project.program, ("jest", "eslint", "tsc"))
    if (tests := test_scope(project.tests(JAVASCRIPT))) and (jest or "jest" in project.script("test")):
        counted = [glob.removeprefix("/") for glob in scope(sources)]
        counted += ["!**/*.{test,spec,d}.*", f"!**/{{{','.join(sorted(TEST_FOLDERS))}}}/**"]
        verify = (
            f'{jest or "jest"} --ci --coverage --coverageReporters=json-summary --coverageDirectory="$TMPDIR/out" \\\n'
            f"  --coverageThreshold={{}} --collectCoverageFrom {words(counted)} >&2 &&\n"
            "node -p 'require(process.env.TMPDIR + \"/out/coverage-summary.json\").total.lines.pct'\n"
        )
        table = _table(COVER, tests, verify, guard or f"{jest} --ci", "higher", 100)
        yield Ready("jest", "The share of the sources' lines that jest covers", table, "jest" * (not jest))
    if "eslintConfig" in project.package or any(
        p.startswith(("eslint.config.", ".eslintrc")) for p in project.files
    ):
        verify = (
            f'{eslint or "eslint"} --format json --output-file "$TMPDIR/found.json" {words(roots(sources))}\n'
            'node -p \'const found = require(process.env.TMPDIR + "/found.json").flatMap(file => file.messages);\n'
            "  found.find(each => each.fatal)?.message ?? found.length'\n"
        )
        table = _table(MEND.format("ESLint"), scope(sources), verify, guard, target=0)
        yield Ready("eslint", "The number of ESLint's findings", table, "eslint" * (not eslint))
    settings = [name for name in ("tsconfig.app.json", "tsconfig.json") if name in project.files]
    if settings and (typed := project.sources(TYPESCRIPT)):
        # One syntax error would hide every type error, and listing the files fails on those alone.
        check = f"{tsc or 'tsc'} -p {settings[0]} --noEmit --pretty false"
        verify = (
            f'{check} --listFilesOnly > "$TMPDIR/found" || {{ cat "$TMPDIR/found"; exit 1; }}\n'
            f'if {check} > "$TMPDIR/found"; then echo 0\n'
            "else grep -c '): error TS' \"$TMPDIR/found\"; fi\n"
        )
        table = _table(MEND.format("tsc"), scope(typed), verify, guard, target=0)
        yield Ready("tsc", "The number of TypeScript's type errors", table, "typescript" * (not tsc))
    if project.script("build"):
        verify = (
            'touch "$TMPDIR/began" && npm run build >&2 &&\n'
            'find . -name node_modules -prune -o -type f -newer "$TMPDIR/began" \\\n'
            "  \\( -name '*.js' -o -name '*.[cm]js' -o -name '*.css' \\) -exec cat {} + > \"$TMPDIR/bundle\" &&\n"
            'test -s "$TMPDIR/bundle" && wc -c < "$TMPDIR/bundle"\n'
        )
        table = _table(
            "Shrink the bundle, in bytes, and keep all that it does", scope(sources), verify, guard
        )
        wanted = project.package.get("dependencies") or project.package.get("devDependencies")
        lacking = wanted and not any(
            (each / "node_modules").is_dir() for each in (project.root, project.project.top)
        )
        needs = "the dependencies in package.json" if lacking else ""
        yield Ready("bundle", "The bytes of scripts and styles that `npm run build` writes", table, needs)


def _wall_time(project: Survey, command: str) -> Iterator[Ready]:
    tests = _pytest(project) or _npm_test(project)
    sources = project.sources((*PYTHON, *JAVASCRIPT, *COMPILED))
    if sources and (timed := command or tests):
        verify = (
            f"began=$(date +%s%N) && sh -c {shlex.quote(timed)} >&2 &&\n"
            'awk "BEGIN { print $(($(date +%s%N) - began)) / 1e6 }"\n'
        )
        goal = f"Make `{timed}` take fewer milliseconds, with the same results"
        yield Ready("time", f"The wall time of `{timed}`", _table(goal, scope(sources), verify, tests))


def _pytest(project: Survey) -> str:
    return f"{project.python} -m pytest -q" if project.tests(PYTHON) and "pytest" in project.modules else ""


def _npm_test(project: Survey) -> str:
    script = project.script("test")
    return "CI=true npm test" if script and "no test specified" not in script else ""


def _table(
    goal: str, scope: list[str], verify: str, guard: str, direction: str = "lower", target: int | None = None
) -> dict[str, Any]:
    table = {"kind": "optimize", "goal": goal, "scope": scope, "verify": verify, "direction": direction}
    return table | ({"guard": guard} if guard else {}) | ({} if target is None else {"target": target})
