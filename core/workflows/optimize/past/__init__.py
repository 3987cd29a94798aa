"""What a search remembers of its attempts, for the agent and for the operator."""
