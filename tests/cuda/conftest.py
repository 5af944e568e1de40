import gc

import pytest

from looptree.backend.cuda.driver import installed_driver
from looptree.backend.cuda.simulator import SIMULATOR


@pytest.fixture(params=["cuda-simulator", "cuda"])
def device(request):
    """Each test that takes it runs in the simulator, and on a GPU if there is one."""
    if request.param == "cuda":
        try:
            installed_driver().device()
        except RuntimeError:
            pytest.skip("there is no GPU")
    return request.param


@pytest.fixture
def simulator():
    """With fresh counts. A test must leave none of the device's memory behind."""
    gc.collect()
    before, capacity = set(SIMULATOR.allocations), SIMULATOR.capacity
    SIMULATOR.counts.clear()
    yield SIMULATOR
    SIMULATOR.capacity, SIMULATOR.streams = capacity, None
    gc.collect()
    assert set(SIMULATOR.allocations) == before
