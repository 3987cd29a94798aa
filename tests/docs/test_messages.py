import re

from tests.docs.pages import ROOT, blocks


def test_every_quoted_message_is_in_the_source():
    """Code may put a message together from its clauses, so each of those must stand in one and the same file."""
    paths = [*ROOT.glob("core/**/*.py"), *ROOT.glob("tui/**/*.py")]
    sources = [re.sub(r"""["']\n +f?["']""", "", path.read_text()) for path in paths]  # joins long strings
    quoted = "".join(blocks("messages", "text")).splitlines()
    for message in quoted:
        clauses = re.split(r"<[\w ]+>|[.:;](?: |$)|, or ", message)
        found = any(all(clause in source for clause in clauses) for source in sources)
        assert found, f"docs/messages.md quotes what jumar no longer prints: {message}"
    assert quoted
