"""Finding drift in scores, and amending the program."""
