"""What every search shares: candidates, their evidence and the final test."""
