"""Tasks: an agent with a prompt, or a shell command."""
