"""The loop optimizer."""
