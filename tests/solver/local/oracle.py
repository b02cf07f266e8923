"""Queens and landscapes by brute force. It shares no code with the solver."""

from itertools import combinations


def attacks(rows):
    pairs = combinations(enumerate(rows), 2)
    return sum(a == b or abs(a - b) == abs(i - j) for (i, a), (j, b) in pairs)


def boards_one_move_from(rows):
    return [
        (*rows[:column], row, *rows[column + 1 :])
        for column in range(len(rows))
        for row in range(1, len(rows) + 1)
        if row != rows[column]
    ]


def places_beside(place, heights):
    return [other for other in (place - 1, place + 1) if 1 <= other <= len(heights)]
