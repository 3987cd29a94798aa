"""The script with which an agent may run a cheap verify on its own edits. jumar reads nothing of its result."""

import shlex
from shutil import which

from jumar.core.agents.protocol import Handout
from jumar.core.search.evidence_folder import EvidenceFolder
from jumar.core.workflows.optimize.state import OptimizeRun, State
from jumar.core.workspace.executors.turns import shell_turn

CHEAP = 10  # seconds of one run of verify; a judgement
SCRIPT = "verify.sh"
_TEXT = """\
# Runs verify, or the command that it is given, once jumar is timing nothing. Then it undoes what that wrote.
[ $# = 0 ] && set -- {command}
[ $# = 1 ] && set -- sh -c "$1"
cd "$(git rev-parse --show-toplevel)"/{prefix} || exit
{turn}
changed() {{ git ls-files -z --modified --others --exclude-standard | tr '\\0' '\\n'; }}
before=$(changed)
JUMAR_SEED=${{JUMAR_SEED:-$(date +%s)}} "$@" 8<&- 9<&-
code=$?
changed | grep -vxF -e "$before" | while IFS= read -r name; do
    if git cat-file -e ":./$name" 2>/dev/null; then git cat-file --filters ":./$name" >"$name"
    else rm -f -- "$name"; fi
done
exit $code
"""


def may_try(run: OptimizeRun, state: State) -> bool:
    """An agent holds no GPU and runs on no cluster, so such a verify is never cheap. Perl takes the script's locks."""
    is_cheap = state.verify_seconds <= CHEAP and not run.spec.resources and not run.spec.cluster
    return is_cheap and bool(which("perl", path=run.env.get("PATH")))


def offer(run: OptimizeRun, state: State, folder: EvidenceFolder) -> Handout:
    """Put the script in the evidence folder if verify is cheap. Returns what else the script needs."""
    turn, locks = shell_turn(run.project.home)
    command = (
        f"({run.spec.build}\n) && ({state.metric.command}\n)" if run.spec.build else state.metric.command
    )
    text = _TEXT.format(prefix=shlex.quote(run.project.prefix), turn=turn, command=shlex.quote(command))
    folder.write({SCRIPT: text if may_try(run, state) else ""})
    return Handout(readable=locks if may_try(run, state) else ())
