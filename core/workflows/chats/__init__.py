"""Taking in the chat logs of coding agents, as runs."""
