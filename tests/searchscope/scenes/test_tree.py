"""The search tree: what it shows, and that its labels keep apart."""

from collections import Counter, deque
from functools import cache
from itertools import combinations

import pytest
from PIL import ImageFont

from searchscope.assets import STATIC
from searchscope.explorer.frame import frame_of
from searchscope.explorer.host import Host
from searchscope.explorer.view import ViewOptions
from solver import solve
from solver.algorithms import ALGORITHMS
from solver.problems import PROBLEMS

HOST = Host()
LONG = "The junction of North Road and Mill Lane"


def frames(run, every=1, **view):
    steps = range(0, run.trace.steps + 1, every)
    return [frame_of(run, ViewOptions(step=step, **view), HOST) for step in steps]


def star(names):
    text = "\n".join(["start = S", "goal = G", "G -> S", *(f'S -> "{name}"' for name in names)])
    return solve("graph", text=text, algorithm="bfs")


def children(tree, index):
    return sorted((node for node in tree.nodes if node.parent == index), key=lambda node: node.x)


@cache
def width_of(text):
    """In ems, from the font itself and not from the scene's estimate."""
    return ImageFont.truetype(STATIC / "vendor/inter.woff2", 100).getlength(text) / 100


def boxes(tree):
    """Each node's mark and texts, as the template sets them."""
    style, size = tree.style, tree.style.size

    def box(left, y, ems):
        return left, y - size / 2, left + ems * size, y + size / 2

    for node in tree.nodes:
        yield box(node.x - size / 2, node.y, 1)
        beside = f"{node.lines[0]} {node.note}" if style.beside else node.note
        yield box(node.x + style.margin, node.y, width_of(beside))
        for row, line in enumerate(() if style.beside else node.lines, 1):
            ems = width_of(line)
            yield box(node.x - ems * size / 2, node.y + row * style.line_height, ems)
        if node.folded:
            ems = width_of(f"+{node.folded}")
            yield box(node.x - style.margin - ems * size, node.y, ems)


def test_step_5_on_romania_is_the_textbooks_tree():
    tree = frames(solve("graph"), skipped=True)[5].tree(large=True)
    families = {
        node.name: [f"{child.name} {child.note}" for child in children(tree, index)]
        for index, node in enumerate(tree.nodes)
        if children(tree, index)
    }
    assert (tree.nodes[0].name, tree.nodes[0].note, tree.hidden) == ("Arad", "366", None)
    assert families == {
        "Arad": ["Sibiu 393", "Timisoara 447", "Zerind 449"],
        "Sibiu": ["Arad 646", "Fagaras 415", "Oradea 671", "Rimnicu Vilcea 413"],
        "Fagaras": ["Bucharest 450", "Sibiu 591"],
        "Rimnicu Vilcea": ["Craiova 526", "Pitesti 417", "Sibiu 553"],
        "Pitesti": ["Bucharest 418", "Craiova 615", "Rimnicu Vilcea 607"],
    }


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_every_tree_of_romania_is_whole_and_top_down(algorithm):
    for frame in frames(solve("graph", algorithm=algorithm)):
        tree = frame.tree(large=True)
        assert tree.hidden is None
        assert tree.nodes[0].name == "Arad"
        for index, node in enumerate(tree.nodes):
            assert " ".join(node.lines) == node.name
            assert all(child.y > node.y for child in children(tree, index))


@pytest.mark.parametrize(
    ("kind", "options"), [("graph", {}), ("graph", {"example": "junctions"}), ("river", {})]
)
def test_the_nodes_and_repeats_are_those_of_a_plain_breadth_first_search(kind, options):
    run = solve(kind, algorithm="bfs", goal_test="expand", **options)
    problem, label = run.problem, run.problem.label
    queue, reached, kept, skipped = deque([problem.start]), {problem.start}, Counter(), Counter()
    for frame in frames(run, skipped=True)[1:-1]:
        state = queue.popleft()
        for child, _ in run.search.ordered_moves(problem)(state):
            (skipped if child in reached else kept)[label(state), label(child)] += 1
            if child not in reached:
                reached.add(child)
                queue.append(child)
        tree = frame.tree(large=True)
        links = {True: Counter(), False: Counter()}
        for node in tree.nodes[1:]:
            links[node.role == "skipped"][tree.nodes[node.parent].name, node.name] += 1
        assert links[False] == kept
        assert not links[True] - skipped
        assert links[True].total() + sum(node.folded for node in tree.nodes) == skipped.total()
    assert skipped.total() > 5


@pytest.mark.parametrize("skipped", [False, True])
@pytest.mark.parametrize("algorithm", ["bfs", "dfs", "astar", "iddfs"])
@pytest.mark.parametrize("kind", PROBLEMS)
def test_labels_are_apart_and_inside_the_picture(kind, algorithm, skipped):
    for frame in frames(solve(kind, algorithm=algorithm, max_steps=60), 6, skipped=skipped):
        tree = frame.tree(large=True)
        placed = list(boxes(tree))
        assert tree.style.size >= 13
        for left, top, right, bottom in placed:
            assert 0 <= left < right <= tree.width
            assert 20 <= top < bottom <= tree.height - 18 * bool(tree.hidden)
        for a, b in combinations(placed, 2):
            assert min(a[2], b[2]) <= max(a[0], b[0]) or min(a[3], b[3]) <= max(a[1], b[1])


def test_a_tree_that_does_not_fit_keeps_the_current_node_and_counts_the_rest():
    run = solve("puzzle", start="867254301", algorithm="bfs", max_steps=200)
    frame = frames(run, 100)[1]
    tree, total = frame.tree(large=True), frame.step.nodes
    [current] = (node for node in tree.nodes if node.role == "current")
    assert current.name == run.problem.label(frame.focus.state)
    assert str(tree.hidden).startswith(f"{total - len(tree.nodes)} of {total} nodes are hidden.")


def test_a_long_name_is_whole_where_there_is_room():
    text = f'start = "{LONG}"\ngoal = G\n"{LONG}" -> G'
    frame = frames(solve("graph", text=text, algorithm="ucs"))[1]
    assert frame.tree(large=True).nodes[0].lines == (LONG,)
    short = LONG[:32]
    frame = frames(solve("graph", text=text.replace(LONG, short), algorithm="ucs"))[1]
    assert frame.tree(large=False).nodes[0].label == short


def test_long_names_that_are_alike_stay_apart():
    frame = frames(star(f"{'w' * 40}{n}{'z' * 40}" for n in range(9)))[1]
    large = [node.lines for node in frame.tree(large=True).nodes]
    small = [node.label for node in frame.tree(large=False).nodes]
    assert len(set(large)) == len(large) > 3
    assert len(set(small)) == len(small) > 3
