"""Proving that verify responds to the files in scope, by wrecking them."""

import re

from jumar.core.errors import InputError
from jumar.core.evidence.noise import Noise, differ
from jumar.core.gate.policy import Policy
from jumar.core.search.meter import Crash, Meter
from jumar.core.text.units import some
from jumar.core.workspace.paths import matcher
from jumar.core.workspace.processes import Outcome

NONSENSE = "jumar checks that verify responds to this file ) ] }\n"


def probe(meter: Meter, commit: str, policy: Policy, noise: Noise, baseline: Outcome) -> None:
    """Wreck the editable files, and then remove them. A verify that notices neither measures something else."""
    run = meter.run
    if not (editable := policy.editable(commit)):
        _explain_empty_scope(policy, commit)
        return run.say("No file in scope exists yet, so jumar cannot check that verify responds to them.")
    paths = [run.project.prefix + path for path in editable]
    run.trace.heading("probe", "The files in scope are wrecked on purpose: verify should notice.")
    for text in (NONSENSE, None):
        wrecked = run.git.fill(commit, paths, text, "Probe")
        (reading,) = meter.readings([wrecked])
        try:
            value = reading.value
            if _words(reading.outcome) != _words(baseline) or differ(
                noise, value, meter.between(commit, wrecked)
            ):
                return None
        except Crash:
            return None
    raise InputError(
        f"Verify does not respond to the files in scope: it prints the same with {some(editable)} wrecked or gone. "
        "It may read them by an absolute path, from an installed copy or from old build output, or not at all. "
        "Mend `verify` or `scope`; if this is as it should be, set `probe = false`."
    )


def _explain_empty_scope(policy: Policy, commit: str) -> None:
    """Raise if the scope is empty by mistake, and not because the agent is to add its first file."""
    project, scope = policy.project, policy.rules.scope
    for path, reason in policy.locked(commit).items():
        raise InputError(f"No file in scope may change: {path} {reason}. To free a file, name it in `scope`.")
    deeper = matcher(
        [f"**/{pattern.removeprefix('./').lstrip('/')}" for pattern in scope if pattern[:1] != "!"]
    )
    if near := list(filter(deeper, project.files(commit))):
        raise InputError(
            f"The scope matches no file. It starts from {project.root}: did you mean {some(near, 3)}?"
        )
    untracked = map(project.local, project.git.names("ls-files", "-z", "--others", "--exclude-standard"))
    if found := [path for path in untracked if not policy.closed(path)]:
        raise InputError(f"The files in scope are not in git: commit {some(found)} first.")


def _words(outcome: Outcome) -> str:
    return re.sub(r"[\d.]", "", outcome.stderr)
