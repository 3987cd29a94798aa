"""When the engine dies, the operator reads that it did, and why."""

import os
import signal

from tests.support import until
from tests.toy import config, task


def test_a_killed_engine_is_named_and_its_run_goes_on(repo, tmp_path):
    (marks := tmp_path / "marks").mkdir()
    script = f"test -e {marks}/x || {{ touch {marks}/x; sleep 600; }}; echo done"
    repo.commit({"jumar.toml": config(job=task(script, writable=[str(marks)]))})
    face = repo.spawn("run", "job")
    until((marks / "x").exists)
    os.kill(repo.json("status")["engine"]["pid"], signal.SIGSEGV)
    printed, said = face.communicate()
    assert (face.returncode, printed.strip()) == (0, "done")
    assert "jumar's engine was ended by SIGSEGV" in said


def test_an_engine_that_cannot_start_is_given_up_with_its_error(repo, tmp_path):
    (tmp_path / "sitecustomize.py").write_text(
        "import os, sys\n"
        "if 'jumar.core.engine' in sys.orig_argv:\n"
        "    os.write(2, b'ImportError: no wheel\\n'); os._exit(1)\n"
    )
    repo.commit({"jumar.toml": config(job=task("true"))})
    said = repo.jumar("run", "job", code=1, env={"PYTHONPATH": str(tmp_path)}).stderr
    assert "jumar's engine keeps ending: it exited with 1 (ImportError: no wheel)" in said
