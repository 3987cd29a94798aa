"""Whether a change makes the code clearly smaller. It counts tokens, so comments and line breaks do not matter."""

from jumar.core.text.diffs import parse_diff
from jumar.core.workflows.optimize.state import OptimizeRun

LINES, TOKENS = 3, 12  # that it must save; a judgement: about one small function
LARGEST = 200_000  # characters of a diff that are worth reading for this
SIMPLER = "A simplification: no worse, in less code."  # the reason for such a keep
CODE, DATA = ("Token.Name", "Token.Keyword", "Token.Operator"), ("Token.Name.Tag", "Token.Keyword.Constant")


def simplifies(run: OptimizeRun, parent: str, commit: str) -> bool:
    """Without a guard, nothing says that the smaller code still works."""
    git = run.git
    if not run.spec.guard or len((diff := git.diff(parent, commit)).text) > LARGEST:
        return False
    if sum(len(file.removed) - len(file.added) for file in parse_diff(diff.text)) < LINES:
        return False
    saved = 0
    for change in diff.changes:
        for sign, mode, blob in ((1, change.old_mode, change.old_blob), (-1, change.mode, change.blob)):
            if mode.startswith("100"):
                saved += sign * _tokens(change.path, git.blob(blob).decode(errors="replace"))
    return saved >= TOKENS


def _tokens(path: str, text: str) -> int:
    """Names, keywords and operators. Prose and data have none."""
    from pygments.lexers import find_lexer_class_for_filename  # it is slow to load, and rarely needed

    if not (lexer := find_lexer_class_for_filename(path)):
        return 0
    kinds = [str(kind) for kind, _ in lexer().get_tokens(text)]
    return sum(kind.startswith(CODE) and not kind.startswith(DATA) for kind in kinds)
