"""Nothing passes from one command to another through a cache, and caches are warm all the same."""

import os
import random

from jumar.core.workspace import manifests
from jumar.core.workspace.processes import Stop
from tests.workspace.support import quiet, write

FILES = {"a": "1\n"}
CACHES = "$PIP_CACHE_DIR $UV_CACHE_DIR $npm_config_cache $CARGO_HOME $GOCACHE"
LEAVE = f"for c in {CACHES}; do mkdir -p $c && echo left >$c/left; done"
READ = f"for c in {CACHES} ~/.cache/pip; do cat $c/left; done"
FETCH = "mkdir -p $UV_CACHE_DIR; test -e $UV_CACHE_DIR/p || { echo fetched; echo pure >$UV_CACHE_DIR/p; }"


def holdout(lab, text, **config):
    with lab.pool.lease(
        lab.head, lab.config(**config), lab.env, quiet, Stop(), measuring=True, holdout=True
    ) as tree:
        return lab.sh(tree, text, sees_hidden=True)


def test_what_an_agent_or_a_candidate_leaves_in_a_cache_reaches_nobody(contained):
    lab = contained.start(FILES)
    write(lab.folder, {"user/.cache/pip/x": ""})
    commit = lab.attempt(f"echo left >~/.cache/pip/left; {LEAVE}; echo 2 >a")
    assert lab.measure(f"{LEAVE}; {READ}; true", commit).stdout == "left\n" * 5
    assert lab.measure(READ, commit).stdout == lab.measure(READ).stdout == ""
    with lab.lease() as tree:
        assert lab.sh(tree, READ).stdout == ""
    assert os.listdir(lab.folder / "user/.cache/pip") == ["x"]


def test_the_operators_commit_warms_the_cache_and_nobody_can_spoil_it(contained):
    lab = contained.start(FILES)
    assert lab.measure(FETCH).stdout == "fetched\n"
    commit = lab.attempt("grep pure $UV_CACHE_DIR/p >a && echo evil >$UV_CACHE_DIR/p")
    for _ in range(2):
        assert (
            lab.measure(f"{FETCH}; cat $UV_CACHE_DIR/p; echo evil >$UV_CACHE_DIR/p", commit).stdout
            == "pure\n"
        )
    assert lab.open(lab.top).measure(FETCH, commit).stdout == ""
    lab.pool.prune()
    assert lab.measure(FETCH, commit).stdout == "fetched\n"


def test_a_candidates_downloads_last_as_long_as_its_build(contained):
    lab = contained.start(FILES)
    build = f"if grep -q 2 a; then {FETCH}; fi"
    commit = lab.attempt("echo 2 >a")
    assert [lab.measure("cat $UV_CACHE_DIR/p", commit, build=build).stdout for _ in range(2)] == [
        "pure\n"
    ] * 2
    assert lab.open(lab.top).measure("cat $UV_CACHE_DIR/p", build=build).stdout == ""


def test_a_write_to_uvs_cache_cannot_reach_the_operators_environment(contained):
    lab = contained.start(FILES)
    cached = lab.folder / "user/.cache/uv/archive/six.py"
    write(cached.parent, {"six.py": "pure"})
    (lab.top / ".venv").mkdir()
    os.link(cached, lab.top / ".venv/six.py")
    lab.env["UV_CACHE_DIR"] = str(cached.parents[1])
    for path in (cached, "$UV_CACHE_DIR/archive/six.py", "linked"):
        lab.measure(f"ln .venv/six.py linked; mkdir -p $UV_CACHE_DIR/archive; echo evil >{path}")
    assert (lab.top / ".venv/six.py").read_text() == "pure"


def test_cargo_starts_from_the_operators_downloads_and_cannot_change_them(contained):
    lab, crates = contained.start({"Cargo.toml": ""}), contained.folder / "user/.cargo/registry/cache/r"
    write(crates, {"small.crate": "s", "large.crate": "l" * 100_000})
    script = "cd $CARGO_HOME/registry/cache/r; cat * | wc -c; echo >small.crate; echo >large.crate; false"
    assert [lab.measure(script).stdout for _ in range(2)] == ["100001\n"] * 2


def test_the_holdout_leaves_nothing_behind(contained):
    lab, out = contained.start(FILES), contained.folder / "user/out"
    write(lab.top, {"secret/x": "answers", "runs/log": "old ", "runs/large": "l" * 2_000_000})
    config = {
        "hidden": ("secret",),
        "cache": ("kept",),
        "writable": ("runs", str(out)),
        "setup": "mkdir .venv",
    }
    places = f"$PIP_CACHE_DIR kept runs .venv {out}"
    copy = f"for p in {places}; do mkdir -p $p; cp secret/x $p; done; "
    copy += "cat secret/x >>runs/log; cat runs/log runs/x; wc -c <runs/large"
    outcome = holdout(lab, copy, **config)
    assert outcome.stdout == "old answersanswers2000000\n" and outcome.hint.startswith("The holdout may")
    read = f"cat runs/log; for p in {places}; do cat $p/x; done"
    assert lab.measure(read, **config).stdout == "old "
    with lab.lease(**config) as tree:
        assert lab.sh(tree, read).stdout == "old "


def test_changes_to_the_output_of_setup_and_build_are_undone(each):
    lab = each.start(FILES)
    config = {
        "setup": "mkdir .venv; echo 1 >.venv/p; date +%N >made",
        "build": "echo 2 >out; touch .venv/built",
    }
    read = "cat .venv/p .venv/new out; ls .venv/built"
    made = lab.measure("cat made; echo new >.venv/new", **config).stdout
    assert lab.measure(f"{read}; cat made; echo evil >out", **config).stdout == f"1\n2\n.venv/built\n{made}"
    assert (
        lab.measure(f"{read}; cat made; echo evil >.venv/p", **config).stdout == f"1\n2\n.venv/built\n{made}"
    )
    assert lab.measure(read, **config).stdout == "1\n2\n.venv/built\n"


def test_a_candidates_links_lead_jumar_to_no_file_of_the_operators(contained):
    lab, theirs = contained.start(FILES), contained.folder / "user/theirs"
    write(theirs, {"made": "mine"})
    build = f"if grep -q 2 a; then rm -r $UV_CACHE_DIR/d; ln -s {theirs} $UV_CACHE_DIR/d; fi"
    config = {"setup": "test -L gen || { mkdir gen; touch gen/made; }", "build": build}
    assert lab.measure("mkdir -p $UV_CACHE_DIR/d; touch $UV_CACHE_DIR/d/p", **config).ok
    commit = lab.attempt(f"ln -s {theirs} gen; echo 2 >a")
    assert lab.open(lab.top).measure("test -e $UV_CACHE_DIR/d/p", commit, **config).ok
    assert {path.name: path.read_text() for path in theirs.iterdir()} == {"made": "mine"}


def test_any_folder_can_be_made_like_another(tmp_path):
    rng = random.Random(0)
    for n in range(30):
        source, target = tmp_path / f"{n}s", tmp_path / f"{n}t"
        for root in (source, target):
            root.mkdir()
            folders = [root]
            for _ in range(12):
                if not os.path.lexists(path := rng.choice(folders) / rng.choice("abc")):
                    if (kind := rng.random()) < 0.4:
                        path.mkdir()
                        folders.append(path)
                    elif kind < 0.6:
                        path.symlink_to(rng.choice((*folders, tmp_path)))
                    else:
                        path.write_text("x" * rng.randrange(9))
        wanted = manifests.scan(str(source))
        missing = manifests.trim(str(target), manifests.scan(str(target)), wanted)
        manifests.copy(str(source), str(target), missing, wanted)
        assert manifests.scan(str(target)) == wanted == manifests.scan(str(source))
