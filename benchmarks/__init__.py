"""Benchmarks: each prints ratios beside its peers, measured in one run."""

import os

# A peer gets the best kernels for this processor, as looptree does, whatever the environment pins it to.
os.environ.pop("OPENBLAS_CORETYPE", None)
os.environ.pop("OPENBLAS_L2_SIZE", None)
