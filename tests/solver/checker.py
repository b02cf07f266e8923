"""Checks solutions from the statement of each problem alone. It uses no solver code."""

from itertools import combinations, pairwise

DIRECTIONS = {"up": (-1, 0), "left": (0, -1), "right": (0, 1), "down": (1, 0)}


def check_graph(result, arcs, start, goals):
    """`arcs` are one-way (source, target, exact cost). Parallel ones give a choice of totals."""
    path = result["path"]
    assert path[0] == start
    assert path[-1] in goals
    assert not set(path[:-1]) & set(goals), "a path ends at its first goal"
    assert len(result["actions"]) == len(path) - 1
    totals = {0}
    for hop in pairwise(path):
        totals = {total + cost for total in totals for *ends, cost in arcs if tuple(ends) == hop}
        assert totals, f"there is no edge {hop}"
    assert result["cost"] in map(float, totals)


def tiles(name):
    return tuple(map(int, name.split(",") if "," in name else name))


def slide(board, width, direction):
    """The board after the blank moves, or None if it would leave the board."""
    blank, (down, right) = board.index(0), DIRECTIONS[direction]
    row, column = blank // width + down, blank % width + right
    if not (0 <= row < len(board) // width and 0 <= column < width):
        return None
    after, cell = list(board), row * width + column
    after[blank], after[cell] = after[cell], 0
    return tuple(after)


def check_puzzle(result, start, goal, width):
    boards = [tiles(start)]
    for direction in result["actions"]:
        boards.append(slide(boards[-1], width, direction))
        assert boards[-1], f"the blank cannot move {direction}"
    assert boards[-1] == tiles(goal)
    assert boards == [tiles(name) for name in result["path"]]
    assert result["cost"] == len(result["actions"])


def everyone(couples):
    return frozenset(f"{sex}{number}" for sex in "HW" for number in range(1, couples + 1))


def safe(people):
    """No wife is with a man unless her husband is there."""
    husbands = {person[1:] for person in people if person[0] == "H"}
    return not husbands or all(person[1:] in husbands for person in people)


def cross(state, crew, people):
    """A state is (who is on the left, the boat's side). None if the crossing is not allowed."""
    left, side = state
    if not crew <= (left if side == "L" else people - left):
        return None
    left ^= crew
    if safe(crew) and safe(left) and safe(people - left):
        return left, "R" if side == "L" else "L"
    return None


def crossings(state, couples, boat):
    """Every state one crossing away, found by trying every crew."""
    people = everyone(couples)
    here = sorted(state[0] if state[1] == "L" else people - state[0])
    crews = (crew for size in range(1, boat + 1) for crew in combinations(here, size))
    return [after for crew in crews if (after := cross(state, frozenset(crew), people))]


def river_name(state, symmetry):
    left, side = state
    if symmetry:
        husbands = sum(person[0] == "H" for person in left)
        return f"{husbands},{len(left) - husbands},{side}"
    return " ".join(sorted(left, key=lambda person: (person[0], int(person[1:])))) + f",{side}"


def check_river(result, couples, boat, symmetry=True):
    people = everyone(couples)
    state = (people, "L")
    assert result["path"][0] == river_name(state, symmetry)
    for action, name in zip(result["actions"], result["path"][1:], strict=True):
        crew = frozenset(action.split())
        assert 1 <= len(crew) == len(action.split()) <= boat, f"{action} is not a boatload"
        state = cross(state, crew, people)
        assert state, f"{action} may not cross"
        assert name == river_name(state, symmetry)
    assert state == (frozenset(), "R")
    assert result["cost"] == len(result["actions"])
