from dataclasses import dataclass, replace
from types import SimpleNamespace

from solver import solve
from solver.family import BaseRun
from solver.text.messages import msg


def test_a_runs_repr_is_its_verdict():
    assert repr(solve("graph")) == (
        "<Run: Found a path of cost 418 in 4 moves. It is proven cheapest. "
        "A* guarantees it, because h never overestimates.>"
    )


def test_the_repr_of_any_familys_run_is_one_short_line():
    @dataclass(frozen=True, eq=False)
    class Tour(BaseRun):
        pass

    run = Tour(None, None, SimpleNamespace(reason=msg("Via {path}.", path="a\nb\u2028" * 1000)))
    [line] = repr(run).splitlines()
    assert line.startswith("<Tour: Via a b a b")
    assert len(line) < 260
    assert repr(replace(run, verdict=None, progress=5)) == "<Tour: Still searching…>"
