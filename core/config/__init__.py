"""What the operator configures: jumar.toml, directives and profiles."""
