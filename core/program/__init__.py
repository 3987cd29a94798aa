"""Programs: what an agent is told, what it is scored on, and what an edit may change."""
