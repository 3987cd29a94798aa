"""The cost loop: finding a cheaper agent that does a task as well."""
