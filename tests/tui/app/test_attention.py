"""Being told, in tmux at 80×24."""

from tests.support import JUMAR, until
from tests.toy import config, task
from tests.tui.app.terminal import Terminal, needs_tmux


@needs_tmux
def test_what_needs_the_operator_rings_sets_the_title_and_leaves_when_dealt_with(repo, drive):
    repo.commit({"jumar.toml": config(job=task(r"printf '\033]2;evil\007'; false"))})
    drive().close()
    editor = {"VISUAL": """sh -c 'test "$0" = +2 && sed -i s/jbo/job/ "$1"'"""}
    with Terminal(JUMAR, cwd=repo.root, size=(80, 24), env=editor) as terminal:

        def shows(state):
            until(
                lambda: terminal.tmux("display", "-p", "#{window_bell_flag} #{pane_title}").strip() == state
            )

        shows("0 jumar: project")
        terminal.press("s")
        shows("1 (1) jumar: project")
        repo.write({"directives.json": '{\n"jbo": "Be brief."}'})
        terminal.see("2 problems", "job failed", "The directive")
        terminal.press("!", "d")
        terminal.see("1 problem")
        terminal.press("Enter")
        terminal.see("Edit directives.json at line 2")
        terminal.press("e")
        terminal.see("Nothing waits for you")
        shows("1 jumar: project")
