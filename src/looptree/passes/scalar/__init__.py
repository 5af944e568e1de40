"""Passes that make scalar code cheap: what the loop optimizer left as it was, and what it could not check ahead."""
