"""Finding out whether an applied change helped."""
