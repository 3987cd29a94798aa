"""From keeps to a proposal: the final test, its text and commits, and measuring it again."""
