"""Suggesting improvements as GitHub issues."""
