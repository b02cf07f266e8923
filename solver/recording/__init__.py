"""A search writes events to a `Recorder`. Once it ends, they are indexed as a `Trace`."""
