"""git, worktrees, containment, processes and executors."""
