"""Runs compiled code with kernels: through NVIDIA's driver, or through a simulator that has the driver's interface."""
