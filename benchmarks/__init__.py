"""Benchmarks: each prints ratios beside its peers, measured in one run."""
