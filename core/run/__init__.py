"""What a workflow is handed: ask, measure and propose, within a budget."""
