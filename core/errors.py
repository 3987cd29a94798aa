"""The errors that reach the operator: each is one sentence with the cause and the next step."""


class JumarError(Exception):
    """The work failed or was refused."""

    exit_code = 1


class InputError(JumarError):
    """A command line, a config or another file that the operator wrote is wrong."""

    exit_code = 2


class StoreError(JumarError):
    """The store cannot be read or written, as on a full disk."""


class Contained(JumarError):
    """A command that jumar runs has tried to use jumar."""

    def __init__(self) -> None:
        super().__init__("A command that jumar runs cannot steer jumar: only the operator can.")


class Stopped(Exception):
    """Work was ended from outside: by the operator, a deadline or a budget."""

    def __init__(self, why: str = "operator", detail: str = "") -> None:
        super().__init__(detail or why)
        self.why = why
