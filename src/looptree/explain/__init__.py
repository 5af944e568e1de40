"""Reports on what the optimizer did: `nests` gathers the facts, `report` holds them, and the rest render them."""
