"""From source languages to SSA IR."""
