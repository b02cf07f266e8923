"""The built-in constraint problems. Each is a text that a visitor could have typed."""

from itertools import combinations

from solver.constraints.network import Network
from solver.family import Example
from solver.text.messages import msg

QUEENS = "queens"
_BORDERS = """
WA != NT
WA != SA
NT != SA
NT != Q
SA != Q
SA != NSW
SA != V
Q != NSW
NSW != V
pos(WA) = 0 26
pos(NT) = 20 41
pos(SA) = 27 19
pos(Q) = 46 38
pos(NSW) = 56 19
pos(V) = 44 5
pos(T) = 63 0
"""
TEXTS = {
    "australia": "WA Q V NT SA NSW T: red green blue" + _BORDERS,
    "late-failure": "WA NSW T NT Q V SA: red green blue" + _BORDERS,
    "send-more": """\
# SEND + MORE = MONEY, a column at a time. C1 to C3 are the carries.
M S: 1..9
C3: 0 1
O E: 0..9
C2: 0 1
N R: 0..9
C1: 0 1
D Y: 0..9
alldiff(S, E, N, D, M, O, R, Y)
D + E == Y + 10 * C1
N + R + C1 == E + 10 * C2
E + O + C2 == N + 10 * C3
S + M + C3 == O + 10 * M
pos(M) = 0 27
pos(S) = 0 11
pos(O) = 8 43
pos(N) = 27 43
pos(R) = 46 43
pos(E) = 65 43
pos(D) = 73 27
pos(Y) = 73 11
pos(C3) = 18 0
pos(C2) = 37 0
pos(C1) = 55 0
""",
    "chain": "A B C: 1..4\nA < B\nB < C\npos(A) = 0 0\npos(B) = 1 0\npos(C) = 2 0\n",
    "triangle": "A B C: red green\nA != B\nB != C\nA != C\n",
}
EXAMPLES = (
    Example(
        msg("Australia"),
        msg("Colour a map, and watch forward checking shrink the domains."),
        {"example": "australia", "inference": "forward"},
    ),
    Example(
        msg("A bad order"),
        msg("The same map. An early mistake is found only much later."),
        {"example": "late-failure"},
    ),
    Example(
        msg("n queens"),
        msg("A queen in each column, and no two in a row or on a diagonal."),
        {"example": QUEENS, "inference": "forward"},
    ),
    Example(
        msg("SEND + MORE"),
        msg("Each column of the sum is a constraint on several letters."),
        {"example": "send-more", "inference": "mac"},
    ),
    Example(
        msg("A chain"),
        msg("AC-3 narrows the domains one arc at a time, with no search."),
        {"example": "chain", "algorithm": "ac3"},
    ),
    Example(
        msg("A triangle"),
        msg("Every arc is consistent, and yet there is no solution."),
        {"example": "triangle", "algorithm": "ac3"},
    ),
)


def queens_text(size: int) -> str:
    """A variable is a column, and its value is the row of that column's queen."""
    columns = range(1, size + 1)
    lines = [f"{' '.join(f'Q{column}' for column in columns)}: 1..{size}"]
    for a, b in combinations(columns, 2):
        lines += [f"Q{a} != Q{b}", f"abs(Q{a} - Q{b}) != {b - a}"]
    return "\n".join(lines) + "\n"


def queens_rules(size: int) -> set[str]:
    """The text of each constraint of n queens."""
    return set(queens_text(size).splitlines()[1:])


def is_queens(network: Network) -> bool:
    """Whether it is the example of n queens, perhaps with more constraints."""
    size = len(network.variables)
    columns = tuple(range(1, size + 1))
    if [variable[:2] for variable in network.variables] != [(f"Q{n}", columns) for n in columns]:
        return False
    return {each.text for each in network.constraints} >= queens_rules(size)
