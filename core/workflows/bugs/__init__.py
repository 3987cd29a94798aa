"""Turning failures into GitHub issues."""
