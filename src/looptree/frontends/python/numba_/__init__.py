"""Helpers that keep one of Numba's decorators. They mean what Numba makes of them.

`frame` inlines those whose every step `scalars` and `library` model. `machine_code` calls the others. These
modules import Numba, so they are loaded only once one of its objects has been met.
"""
