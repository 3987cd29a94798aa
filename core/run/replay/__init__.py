"""Replay: a task's past inputs, run under an old and a new text, and judged blind in pairs."""
