"""Steps that several kinds of workflow take."""
