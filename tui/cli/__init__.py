"""The commands. Each is loaded only when it is used, so that all of them start quickly."""

from importlib import import_module
from typing import Any

import click

from jumar.core.supervisor.text import nearest
from jumar.tui.cli.common import Category, Subcommand, folder_option, guarded, open_app, print_json

COMMANDS = {
    "setup": ("demo", "init", "check", "trust"),
    "shell": ("help", "completion", "edit"),
    "work": ("run", "optimize", "compare", "chain-create", "chains", "chain-resume", "chain-rerun"),
    "control": ("serve", "pause", "resume", "stop", "directives", "set-directives"),
    "status": ("status", "dismiss"),
    "steering": ("idea", "skip", "drop", "retest"),
    "records": ("runs", "show", "logs", "events", "history"),
    "gate": ("approvals", "approve", "pick", "revise", "reject", "undo"),
    "scores": ("scores", "rescore", "signal"),
    "experiments": ("leaderboard", "model-matrix", "efficiency", "route", "record", "measure"),
    "archive": ("report", "import", "export", "gc"),
}


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return [name for names in COMMANDS.values() for name in names]

    def invoke(self, ctx: click.Context) -> Any:
        """A script that asks for JSON gets it for a wrong command line too."""
        wants_json = "--json" in ctx.args
        try:
            return super().invoke(ctx)
        except click.UsageError as error:
            if wants_json:
                print_json({"error": error.format_message()})
            raise

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if args[0] not in self.list_commands(ctx) and not ctx.resilient_parsing:
            ctx.fail(f"There is no command {args[0]!r}{nearest(args[0], self.list_commands(ctx))}.")
        return super().resolve_command(ctx, args)

    def get_command(self, ctx: click.Context, cmd_name: str) -> Subcommand | None:
        for module, names in COMMANDS.items():
            if cmd_name in names:
                members = vars(import_module(f"{__name__}.{module}")).values()
                return next(
                    each for each in members if isinstance(each, Subcommand) and each.name == cmd_name
                )
        return None

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        names = self.list_commands(ctx)
        found = {name: each for name in names if (each := self.get_command(ctx, name))}
        for category in Category:
            with formatter.section(category):
                formatter.write_dl(
                    [
                        (name.ljust(max(map(len, names))), each.get_short_help_str(limit=1000))
                        for name, each in found.items()
                        if each.category == category
                    ]
                )


@click.group(
    epilog="`jumar help COMMAND` has a command's options, and an example.",
    cls=Commands,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"]},
)
@folder_option
@click.option("--read-only", is_flag=True, help="Open the app only to watch.")
@click.version_option(package_name="jumar")
@click.pass_context
def main(context: click.Context, /, read_only: bool) -> None:
    """A supervisor for self-improving agent loops. With no command, it opens the app."""
    if not context.invoked_subcommand:
        with guarded():
            open_app(context.meta.get("folder", "."), read_only=read_only)
