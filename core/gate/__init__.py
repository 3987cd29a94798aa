"""The gate: lifecycle, edit policy, apply and undo."""
