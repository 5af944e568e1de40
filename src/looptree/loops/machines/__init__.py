"""Each machine, with its cost model."""
