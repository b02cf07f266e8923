"""The containers that a search in the style of CS188 expects to find beside it."""

import heapq
import sys
from collections import deque
from itertools import count


class Stack:
    def __init__(self):
        self.items = deque()

    def push(self, item):
        self.items.append(item)

    def pop(self):
        return self.items.pop()

    def isEmpty(self):
        return not self.items


class Queue(Stack):
    def pop(self):
        return self.items.popleft()


class PriorityQueue:
    """Gives the item of least priority, and the oldest of those that tie."""

    def __init__(self):
        self.entries = []
        self.tickets = count()

    def push(self, item, priority):
        heapq.heappush(self.entries, [priority, next(self.tickets), item])

    def pop(self):
        return heapq.heappop(self.entries)[-1]

    def isEmpty(self):
        return not self.entries

    def update(self, item, priority):
        """Add the item, or lower its priority if it is already waiting."""
        entry = next((entry for entry in self.entries if entry[-1] == item), None)
        if entry is None:
            self.push(item, priority)
        elif priority < entry[0]:
            entry[0] = priority
            heapq.heapify(self.entries)


def raiseNotDefined():
    print("This function has not been written yet.")
    sys.exit(1)
