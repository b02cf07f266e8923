"""A search writes events to a `Recorder`. Once it ends, they are indexed as a `Trace`."""

from solver.recording.events import CUTS, DISCARDS, NEW_NODES, REPEATS, TAKES, Event
from solver.recording.recorder import NO_PARENT, Node, Recorder, Round, Solution
from solver.recording.trace import Limit, Rows, Trace
