"""The peer's end of `ask`."""

import json
import sys
from importlib import import_module

peer, task = sys.argv[1:]
work = getattr(import_module(f"bench.peers.with_{peer}"), task)
json.dump(work(*json.load(sys.stdin)), sys.stdout)
