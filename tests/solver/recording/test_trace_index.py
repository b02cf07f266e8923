import pickle

from solver.recording.events import Event
from solver.recording.recorder import NO_PARENT, Recorder
from solver.recording.trace import Trace


def trace_of(states):
    recorder = Recorder()
    for state in states:
        recorder.add(Event.START, state, NO_PARENT, 0, 0, 0)
    return Trace(recorder)


def test_states_with_one_hash_are_told_apart():
    trace = trace_of([5, 5 + 2**32, 5, -1, -2, 5 + 2**32, 7, 5])
    found = [trace.copies(state).tolist() for state in (5, 5 + 2**32, -1, -2, 7, 7 + 2**32, 8)]
    assert found == [[0, 2, 7], [1, 5], [3], [4], [6], [], []]


def test_hashes_are_not_sent_to_another_process():
    trace = trace_of(["a", "b", "a"])
    unindexed = pickle.dumps(trace)
    assert trace.copies("a").tolist() == [0, 2]
    assert pickle.dumps(trace) == unindexed
