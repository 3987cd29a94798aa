"""A project's history and state, in SQLite. All SQL is in this package."""
