"""A project whose metric is the number in a file, and whose agent follows a script."""

import tomli_w

COUNT_UP = "echo $((JUMAR_ITERATION + 10)) > src/value"


def config(**workflows):
    return tomli_w.dumps({"workflows": workflows})


def search(repo, *moves, files=(), **keys):
    """Commit the workflow `up`. Attempt n makes the nth move; a lone move is made every time."""
    cases = "".join(f"{n if len(moves) > 1 else '*'}) {move};;\n" for n, move in enumerate(moves, 1))
    table = {
        "kind": "optimize",
        "goal": "Raise the value",
        "scope": ["src/**", "src/value", "src/bonus"],
        "verify": "cat src/value",
        "agent": "sh agent.sh",
        "iterations": len(moves),
    } | keys
    return repo.commit(
        {
            "src/value": "10\n",
            "agent.sh": f'echo "Move $JUMAR_ITERATION"\ncase $JUMAR_ITERATION in\n{cases}esac\n',
            "jumar.toml": config(up={key: value for key, value in table.items() if value is not None}),
            **dict(files),
        }
    )


def put(value):
    return f"echo {value} > src/value"


def task(command, **keys):
    return {"kind": "task", "run": command} | keys


def attempts(driver, run):
    return driver.store.attempts.find(run_id=run.id)[1:]


def statuses(driver, run):
    return [str(row.status) for row in attempts(driver, run)]


def transcript(driver, run, iteration=0):
    return driver.store.runs.transcript(run.id, iteration).read_text()
