"""Suggesting improvements, as patches or as GitHub issues."""
