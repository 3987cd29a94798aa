"""What a change must pass, and what verify said besides its metric."""
