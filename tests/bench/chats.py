"""The time and memory that taking in chats needs: `python -m tests.bench.chats`. The logs are made of real records."""

import json
import os
import resource
import tempfile
import time
from pathlib import Path

from tests.support import Clock, Driver, Repo
from tests.workflows.chats.support import Logs, configure

CHATS, GIGABYTE = 1000, 10**9


def intake(driver, what):
    began = time.process_time()
    said = driver.output(driver.run("mine")).partition("\n")[0]
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1000
    print(f"{what}: {time.process_time() - began:.2f} s of CPU, {peak:.0f} MB at most. {said}", flush=True)


def main(top):
    home = top / "home"
    os.environ.update(HOME=str(home), JUMAR_HOME=str(top / "jumar"), GIT_CONFIG_GLOBAL=os.devnull)
    os.environ.update(CLAUDE_CONFIG_DIR=str(home / ".claude"), CODEX_HOME=str(home / ".codex"))
    configure(repo := Repo(top / "project"))
    logs, driver = Logs(home, repo.root, Clock()), Driver(repo)
    intake(driver, "No logs")
    ours, theirs = logs.lines("claude-long"), logs.lines("codex-long", folder=top / "other")
    for n in range(CHATS):
        logs.put(f"claude-{n}", [line.replace('"uuid":"', f'"uuid":"{n}') for line in ours])
        logs.put(f"codex-{n}", theirs)
    intake(driver, f"{CHATS} chats, beside as many of another project")
    intake(driver, "The same again")
    lines = logs.lines("codex-exec")
    output = json.dumps("tests/test_shop.py::test_price PASSED\n" * 250)[1:-1]
    work = "".join(line.replace("shop.py\\n", output) for line in lines if "function_call" in line)
    with logs.put("codex-exec").open("a") as file:
        file.writelines(work for _ in range(GIGABYTE // len(work)))
    intake(driver, "One log of a gigabyte")
    intake(driver, "The same again")
    driver.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder).resolve())
