"""The ops, one module per dialect, with functions that build the common ones."""
