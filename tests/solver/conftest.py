from itertools import count

import pytest

from solver.running import budget


@pytest.fixture
def ticking(monkeypatch):
    """A clock that gains a millisecond whenever it is read, whatever the machine's speed."""
    ticks = count()
    monkeypatch.setattr(budget, "perf_counter", lambda: next(ticks) / 1000)
