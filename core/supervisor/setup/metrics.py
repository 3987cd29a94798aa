"""Ready metrics. Each verify is plain shell, and prints no number unless its tool ran to the end."""

import shlex
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from jumar.core.gate.policy import TEST_FOLDERS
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
FASTER = "Make the benchmarks run faster, with the same results"
PACKAGES = "the dependencies in package.json"
OTHER_CODE = (".rs", ".go", ".c", ".cc", ".cpp", ".h", ".hpp", ".java", ".rb", ".sh")


class Ready(Struct, frozen=True):
    name: str
    title: str
    table: dict[str, Any]  # an optimize workflow that lacks only its agent
    needs: str = ""  # what to install first


def ready_metrics(project: Survey, command: str = "") -> list[Ready]:
    """The metrics that fit the project. `command` is the one to time, in place of the tests."""
    speeds = (_autoresearch, _pytest_benchmark, _cargo_bench, _go_bench)
    found = [each(project) for each in (*speeds, _coverage, _ruff, _mypy, _jest, _eslint, _tsc, _bundle)]
    linked = {"link": project.links} if project.links else {}
    return [
        replace(each, table=each.table | linked) for each in (*found, _wall_time(project, command)) if each
    ]


def _autoresearch(project: Survey) -> Ready | None:
    if not ("prepare.py" in project.files and "train.py" in project.holding("train.py", "val_bpb")):
        return None
    python = project.python if "/" in project.python else ".venv/bin/python"
    table = _table("Lower val_bpb within the fixed time of training", ["train.py"], f"{python} train.py", "")
    table |= {"metric": "val_bpb", "protect": ["prepare.py"], "verify_timeout": "15m"}
    table |= {"readable": ["~/.cache/autoresearch"]}  # where prepare.py puts the data
    needs = "" if python == project.python else "the packages, with `uv sync`"
    return Ready("val_bpb", "The validation bits per byte that train.py reaches", table, needs)


def _pytest_benchmark(project: Survey) -> Ready | None:
    benchmarks = project.holding(".py", r"^\s*def test\w*\([^)]*\bbenchmark\b")
    if not (benchmarks and (sources := project.sources(PYTHON))):
        return None
    pytest = f"{project.python} -m pytest -q"
    verify = f"{pytest} --benchmark-enable --benchmark-only {words(benchmarks)}"
    table = _table(FASTER, scope(sources), verify, f"{pytest} --benchmark-disable")
    needs = "" if "pytest_benchmark" in project.modules else "pytest-benchmark"
    return Ready("pytest-benchmark", "The time that pytest's benchmarks take", table, needs)


def _cargo_bench(project: Survey) -> Ready | None:
    benchmarks = (
        project.holding(".rs", r"criterion_main!|#\[bench\]") if "Cargo.toml" in project.files else []
    )
    if not (benchmarks and (sources := project.sources((".rs",)))):
        return None
    table = _table(FASTER, scope(sources), "cargo bench", "cargo test")
    table |= {"build": "cargo bench --no-run", "cache": ["target"]}
    if protected := [path for path in benchmarks if "benches" in path.split("/")]:
        table["protect"] = protected
    needs = "" if project.program("cargo") else "Cargo"
    return Ready("cargo-bench", "The time that `cargo bench` reports", table, needs)


def _go_bench(project: Survey) -> Ready | None:
    has_benchmarks = "go.mod" in project.files and project.holding("_test.go", r"^func Benchmark")
    if not (has_benchmarks and (sources := project.sources((".go",)))):
        return None
    # Packages are timed one at a time, lest they slow each other.
    table = _table(FASTER, scope(sources), "go test -p 1 -run '^$' -bench . -benchmem ./...", "go test ./...")
    table |= {"build": "go test -run '^$' ./..."}
    return Ready(
        "go-bench", "The time that Go's benchmarks take", table, "" if project.program("go") else "Go"
    )


def _coverage(project: Survey) -> Ready | None:
    sources, tests = project.sources(PYTHON), test_scope(project.tests(PYTHON))
    if not (sources and tests):
        return None
    files = words(root if root in sources else f"{root}/*.py" for root in roots(sources))
    # Naming each file counts those that no test imports. A total of 0 means that other copies were run.
    verify = f"""\
{project.python} -m pytest -q --cov-reset --cov=. --cov-report= --cov-fail-under=0 >&2 &&
git ls-files -z -- {files} \\
  ':!*/test_*.py' ':!*/*_test.py' ':!*/tests.py' ':!*/conftest.py' ':!*/tests/*' ':!*/test/*' |
  xargs -0 {project.python} -m coverage report --format=total --precision=2 --fail-under=0.01
"""
    table = _table(COVER, tests, verify, f"{project.python} -m pytest -q", "higher", 100)
    needs = "" if "pytest_cov" in project.modules else "pytest-cov"
    return Ready("coverage", "The share of the Python sources that pytest covers", table, needs)


def _ruff(project: Survey) -> Ready | None:
    if not (sources := project.sources(PYTHON)):
        return None
    ruff = project.program("ruff")
    verify = f"""\
{ruff or "ruff"} check --no-fix --exit-zero --output-format json-lines {words(roots(sources))} > "$TMPDIR/found" &&
! grep -E "invalid-syntax|SyntaxError:" "$TMPDIR/found" && wc -l < "$TMPDIR/found"
"""
    table = _table(MEND.format("ruff"), scope(sources), verify, _python_guard(project), target=0)
    return Ready("ruff", "The number of ruff's findings", table, "" if ruff else "ruff")


def _mypy(project: Survey) -> Ready | None:
    if not (sources := project.sources(PYTHON)):
        return None
    # Its summary says "checked" only if no error kept it from reading everything.
    verify = f"""\
{project.python} -m mypy --error-summary {words(roots(sources))} > "$TMPDIR/found"; cat "$TMPDIR/found" >&2
awk '/^Found .*checked/ {{ print $2 }} /^Success/ {{ print 0 }}' "$TMPDIR/found"
"""
    table = _table(MEND.format("mypy"), scope(sources), verify, _python_guard(project), target=0)
    return Ready(
        "mypy", "The number of mypy's type errors", table, "" if "mypy" in project.modules else "mypy"
    )


def _jest(project: Survey) -> Ready | None:
    jest, sources = project.program("jest"), project.sources(JAVASCRIPT)
    tests = test_scope(project.tests(JAVASCRIPT))
    if not (sources and tests and "jest" in (project.script("test") or jest)):
        return None
    counted = [glob.removeprefix("/") for glob in scope(sources)]
    counted += ["!**/*.{test,spec,d}.*", f"!**/{{{','.join(sorted(TEST_FOLDERS))}}}/**"]
    lines = [
        f"{jest or 'jest'} --ci --coverage --coverageReporters=json-summary --coverageThreshold={{}}",
        *(f"--collectCoverageFrom={shlex.quote(glob)}" for glob in counted),
        '--coverageDirectory="$TMPDIR/out" >&2 &&\n',
    ]
    verify = " \\\n  ".join(lines)
    verify += """node -p 'require(process.env.TMPDIR + "/out/coverage-summary.json").total.lines.pct'\n"""
    table = _table(COVER, tests, verify, _npm_test(project) or f"{jest} --ci", "higher", 100)
    return Ready("jest", "The share of the sources' lines that jest covers", table, "" if jest else "jest")


def _eslint(project: Survey) -> Ready | None:
    eslint, sources = project.program("eslint"), project.sources(JAVASCRIPT)
    if not (sources and any(path.startswith(("eslint.config.", ".eslintrc")) for path in project.files)):
        return None
    verify = f"""\
{eslint or "eslint"} --no-error-on-unmatched-pattern --format json -o "$TMPDIR/found.json" {words(roots(sources))}
test -s "$TMPDIR/found.json" && node -p '
  const files = require(process.env.TMPDIR + "/found.json"), found = files.flatMap(file => file.messages);
  if (!files.length || found.some(each => each.fatal)) throw "ESLint read no file, or could not parse one.";
  found.length'
"""
    table = _table(MEND.format("ESLint"), scope(sources), verify, _npm_test(project), target=0)
    return Ready("eslint", "The number of ESLint's findings", table, "" if eslint else "eslint")


def _tsc(project: Survey) -> Ready | None:
    tsc, sources = project.program("tsc"), project.sources(TYPESCRIPT)
    settings = [name for name in ("tsconfig.app.json", "tsconfig.json") if name in project.files]
    if not (sources and settings):
        return None
    # One syntax error would hide every type error, and listing the files fails on those alone.
    verify = f"""\
check() {{ {tsc or "tsc"} -p {settings[0]} --noEmit --pretty false "$@" > "$TMPDIR/found"; }}
check --listFilesOnly && grep -qv /node_modules/ "$TMPDIR/found" || {{ grep error "$TMPDIR/found"; exit 1; }}
if check; then echo 0; else grep -c '): error TS' "$TMPDIR/found"; fi
"""
    table = _table(MEND.format("tsc"), scope(sources), verify, _npm_test(project), target=0)
    return Ready("tsc", "The number of TypeScript's type errors", table, "" if tsc else "typescript")


def _bundle(project: Survey) -> Ready | None:
    if not (
        project.script("build") and (sources := project.sources((*JAVASCRIPT, ".css", ".vue", ".svelte")))
    ):
        return None
    verify = """\
touch "$TMPDIR/began" && npm run build >&2 &&
find . -name node_modules -prune -o -type f -newer "$TMPDIR/began" \\
  \\( -name '*.js' -o -name '*.[cm]js' -o -name '*.css' \\) -exec cat {} + > "$TMPDIR/bundle" &&
test -s "$TMPDIR/bundle" && wc -c < "$TMPDIR/bundle"
"""
    goal = "Shrink the bundle, in bytes, and keep all that it does"
    table = _table(goal, scope(sources), verify, _npm_test(project))
    title = "The bytes of scripts and styles that `npm run build` writes"
    return Ready("bundle", title, table, PACKAGES if project.lacks_packages else "")


def _wall_time(project: Survey, command: str) -> Ready | None:
    tests = _pytest(project) or _npm_test(project)
    sources = project.sources((*PYTHON, *JAVASCRIPT, *OTHER_CODE))
    if not (sources and (timed := command or tests)):
        return None
    verify = f"""\
python3 -I -c 'import subprocess, sys, time
began = time.perf_counter()
sys.exit(subprocess.call(sys.argv[1], shell=True, stdout=2) or print(1000 * (time.perf_counter() - began)))
' {shlex.quote(timed)}
"""
    table = _table(
        f"Make `{timed}` take fewer milliseconds, with the same results", scope(sources), verify, tests
    )
    needs = PACKAGES if "npm" in tests and project.lacks_packages else ""
    return Ready("time", f"The wall time of `{timed}`", table, needs)


def _pytest(project: Survey) -> str:
    return f"{project.python} -m pytest -q" if project.tests(PYTHON) and "pytest" in project.modules else ""


def _python_guard(project: Survey) -> str:
    return _pytest(project) or f"{project.python} -m compileall -q {words(roots(project.sources(PYTHON)))}"


def _npm_test(project: Survey) -> str:
    script = project.script("test")
    return "CI=true npm test" if script and "no test specified" not in script else ""


def _table(
    goal: str, scope: list[str], verify: str, guard: str, direction: str = "lower", target: int | None = None
) -> dict[str, Any]:
    table = {"kind": "optimize", "goal": goal, "scope": scope, "verify": verify, "direction": direction}
    return table | ({"guard": guard} if guard else {}) | ({} if target is None else {"target": target})
