"""The kinds of run that jumar defines itself. Each goes by the name of its kind, and works for a workflow."""

from jumar.core.engine.builtin import comparison, follow_up, revision

# Each returns the Kind that executes a run, and the spec of the workflow that it works for.
BUILTIN = {comparison.KIND: comparison.load, follow_up.KIND: follow_up.load, revision.KIND: revision.load}
