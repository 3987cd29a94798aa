"""The errors that reach the operator: each is one sentence with the cause and the next step."""

from enum import StrEnum


class StopReason(StrEnum):
    """Why a run ended, or is being ended."""

    NONE = ""
    ITERATIONS = "iterations"
    TIME = "time"
    STUCK = "stuck"
    TARGET = "target"
    BUDGET = "budget"
    OPERATOR = "operator"
    REJECTED = "rejected"
    SKIPPED = "skipped"  # of one attempt, by the operator
    ERROR = "error"
    SHUTDOWN = "shutdown"  # its engine goes down, and the next one resumes it


class JumarError(Exception):
    """The work failed or was refused."""

    exit_code = 1


class InputError(JumarError):
    """A command line, a config or another file that the operator wrote is wrong."""

    exit_code = 2

    def __init__(self, text: str, *, line: int = 0) -> None:
        super().__init__(text)
        self.line = line  # of the file that is at fault, where that is known


class StoreError(JumarError):
    """The store cannot be read or written, as on a full disk."""


class TimedOut(JumarError):
    """A command or an agent was ended at its time limit."""


class Contained(JumarError):
    """A command that jumar runs has tried to use jumar."""

    def __init__(self) -> None:
        super().__init__("A command that jumar runs cannot steer jumar: only the operator can.")


class Stopped(Exception):
    """Work was ended from outside: by the operator, a deadline or a budget."""

    def __init__(self, why: StopReason = StopReason.OPERATOR, detail: str = "") -> None:
        super().__init__(detail or why)
        self.why = why
