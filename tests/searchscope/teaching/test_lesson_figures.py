"""Every number, and every name in bold, in the built-in lessons is the solver's.

A function here is named after a lesson. It is given the runs that the lesson's own links lead to,
and yields each stop's figures in the order in which the text gives them.
"""

import math
import re
from functools import cached_property
from itertools import combinations
from urllib.parse import parse_qsl, urlsplit

import pytest

from searchscope.explorer.sides import split_sides
from searchscope.explorer.view import search_options
from searchscope.teaching.lesson import BUILT_IN, Link, lesson_files, read_lesson
from searchscope.teaching.starters import starters
from searchscope.web.routes.lessons import COURSE
from solver import check_code, test_code
from solver.audit import audit_heuristic
from solver.family import prepare
from solver.games.trees.text import with_leaf_value
from solver.games.values import show
from solver.run import solve
from solver.space_map import map_space

FIGURE = re.compile(r"<strong>(.*?)</strong>|(\d+(?:[,.]\d+)*)", re.DOTALL)
IN_WORDS = re.compile(
    r"\b(two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w+teen|twenty|thirty|forty"
    r"|fifty|dozen|hundred|thousand|million)s?\b|[二三四五六七八九百千万]|十(?!分)",
    re.IGNORECASE,
)
NOT_FIGURES = re.compile(r"AC-3|<a [^>]*>")
GAME_NAMES = re.compile(r"Connect\s+Four|[三四]目並べ")


class Search:
    def __init__(self, kind, options, step=0):
        self.kind, self.options, self.step = kind, options, step

    def but(self, **changes):
        return Search(self.kind, self.options | changes)

    @cached_property
    def run(self):
        return solve(self.kind, **self.options)

    @cached_property
    def result(self):
        return self.run.result()

    def __getitem__(self, field):
        return self.result[field]

    @cached_property
    def steps(self):
        return list(self.run.steps())

    @property
    def now(self):
        return self.steps[self.step]

    def after(self, steps):
        return self.steps[self.step + steps]

    @property
    def route(self):
        return " → ".join(self["path"])

    @property
    def moves(self):
        return len(self["path"]) - 1

    @cached_property
    def space(self):
        problem = prepare(self.kind, self.options).problem
        return map_space(problem).result(problem)

    @property
    def audit(self):
        return audit_heuristic(self.run.problem).result(self.run.problem)

    def number(self, option):
        return int(self.options[option])


def step_in(query):
    return -1 if query.get("step") == "end" else int(query.get("step", 0))


def searches(address):
    parts = urlsplit(address)
    kind, query = parts.path.split("/")[1], dict(parse_qsl(parts.query))
    sides = [Search(kind, search_options(q), step_in(q)) for q in split_sides(query)]
    return sides if parts.path.endswith("/compare") else sides[0]


def f(step):
    return step["g"] + step["h"]


def queue_and_stack(queue, stack, both, forgetful):
    for search in (queue, stack):
        yield [search.after(n)["state"] for n in range(4)]
    yield [both[0].route, both[0].moves, both[1].moves]
    assert forgetful["outcome"] == "stopped"
    yield [" → ".join(forgetful["order"][:4]), forgetful["steps"]]


def every_path(every, tree, both, short):
    assert every.now["event"] == "goal"
    first = every["solutions"][0]
    before = every.but(solutions=1)["expanded"]
    yield [
        len(first) - 1,
        len(every["solutions"]),
        every.space["states"],
        every["expanded"],
        before,
    ]
    yield [*{path[-2] for path in tree["solutions"]}, len(tree["solutions"]) - 1]
    yield [*{side["expanded"] for side in both}, *(side["max_frontier"] for side in both)]
    *others, last = short["solutions"]
    assert len(last) < min(map(len, others))
    yield [short.number("max_depth"), len(short["solutions"]), " → ".join(last)]


def least_cost(roads, cheapest, seen, swamp):
    best = roads.but(algorithm="ucs")
    assert roads.step + 1 == roads["steps"]
    yield [roads.route, roads["cost"], *best["path"][2:4], best.moves, roads.moves, best["cost"]]
    yield [cheapest.after(n)[field] for n in (1, 2, 3) for field in ("state", "g")]
    assert seen.now["added"] == ["Bucharest"] == seen.after(2)["added"]
    hasty = seen.but(goal_test="generate")["cost"]
    yield [seen.now["state"], hasty, seen.after(2)["state"], seen.after(2)["g"], seen["cost"]]
    yield [figure for side in swamp for figure in (side.moves, side["cost"])]


def heuristics(greedy, astar, wall, puzzle):
    closest = greedy.after(1)
    yield [closest["state"], closest["h"], *(greedy[n] for n in ("expanded", "cost", "best_cost"))]
    taken, passed = ([s["g"], s["h"], f(s)] for s in (astar.after(1), astar.after(2)))
    yield [*passed, astar.after(1)["state"], *taken, astar["cost"]]
    yield [*{side["cost"] for side in wall}, wall[1]["expanded"], wall[0]["expanded"]]
    weak, strong = (side["expanded"] for side in puzzle)
    yield [*{side["cost"] for side in puzzle}, weak, strong, round(weak / strong)]


def overestimates(gloomy, mend, reopening, both):
    [fault] = gloomy.audit["overestimates"]
    g = gloomy.but(algorithm="ucs").steps[2]["g"]
    costs = [gloomy["cost"], gloomy["best_cost"]]
    yield [*costs, fault["h"], gloomy.route, f(gloomy.after(1)), g + fault["h"]]
    mended = mend.but(estimates=f"A={fault['true']}")
    assert mended.audit["admissible"]
    yield [fault["true"], f(mended.steps[2]), mended.route]
    assert reopening.audit["admissible"]
    first, between, again = (reopening.after(n) for n in range(3))
    edge = again["g"] - between["g"]
    yield [between["h"] - again["h"], edge, first["state"], first["g"], again["g"]]
    yield [both[0].route, both[0]["cost"], both[1]["cost"]]


def draft(search):
    """The function in the file that a link to My code opens."""
    exec(starters()[search.options.pop("starter") + ".py"], names := {})
    return names["search"]


def write_a_star(*pages):
    drafts = [*map(draft, pages)]
    blank, forgetful, hasty, blind, done = (test_code(each, "astar").result() for each in drafts)
    assert blank["failure"]["kind"] == "missed"
    yield [blank["failure"]["nodes"]]
    assert forgetful["failure"]["kind"] == "endless"
    yield [forgetful["failure"]["nodes"], *set(forgetful["failure"]["order"])]
    small, path = Search("graph", {"text": hasty["failure"]["text"]}), hasty["failure"]["path"]
    dear = small.but(algorithm="bfs")
    assert dear["path"] == path
    yield [hasty["failure"]["nodes"], path[-1], dear["cost"], small["cost"]]
    assert blind["failure"]["kind"] == "order"
    run = check_code(drafts[3], "graph", **pages[3].options).result()
    assert run["matches"] == [{"algorithm": "ucs"}] and run["cost"] == pages[3]["cost"]
    taken = run["answer"][run["first_difference"] - 1]
    yield [len(run["answer"]), pages[3]["expanded"], taken, run["expected"]]
    harder = test_code(drafts[4], "astar", estimates="admissible")
    assert done["correct"] and harder.correct and harder.tried > done["tried"]
    yield [done["tried"]]


def inversions(board):
    return [int(t) for a, b in combinations(board.replace("0", ""), 2) if a > b for t in (a, b)]


def eight_puzzle(easy, whole, odd, even):
    yield [easy["cost"], *easy.space["levels"][1 : easy["cost"] + 1], easy["expanded"]]
    levels, goal = whole.space["levels"], whole.options["start"]
    yield [len(levels) - 1, levels[-1], levels.index(max(levels))]
    assert odd["outcome"] == "unreachable"
    swapped, jumped = inversions(odd.options["start"]), odd.run.problem.width - 1
    counts = [len(swapped) // 2, len(inversions(goal))]
    yield [math.factorial(len(goal)), whole.space["states"], *swapped, jumped, *counts]
    swapped = inversions(even.options["start"])
    yield [*swapped[:2], len(swapped) // 2, even["cost"], even.now["h"]]


def symmetry(named, both, page, stuck):
    sizes = [named.number("couples"), named.number("boat")]
    yield [*sizes, named.now["frontier_size"], named.but(symmetry="on").steps[1]["frontier_size"]]
    yield [*{side["cost"] for side in both}, *(side["expanded"] for side in both)]
    states = [page.but(symmetry=switch).space["states"] for switch in ("off", "on")]
    work = [page.but(couples=7, boat=4, symmetry=switch)["expanded"] for switch in ("on", "off")]
    yield [page.number("couples"), *states, 7, 4, *work]
    assert stuck["outcome"] == "unreachable"
    roomy = stuck.but(boat=3)["cost"]
    yield [stuck.number("boat"), stuck.number("couples"), stuck["expanded"], 3, roomy]


def backtracking(tiny, knights, sudoku, unique):
    assert tiny["outcome"] == "unreachable"
    yield [*(step["state"] for step in tiny.steps if len(step["added"]) > 1), tiny["expanded"]]
    yield [knights[1].moves, knights[1]["expanded"], knights[0]["expanded"]]
    assert [side["outcome"] for side in sudoku] == ["stopped", "found"]
    yield [sudoku[1]["expanded"], sudoku[0]["expanded"]]
    assert unique.now["event"] == "goal" and unique.now["frontier_size"] and unique["complete"]
    yield [unique.step, len(unique["solutions"])]


def move_values(search):
    return {each["move"]: each["value"] for each in search["moves"]}


def alpha_beta(rising, cut, bound, tie, order):
    tree, root = rising.run.problem.tree, rising.run.step(rising["steps"]).root
    highest, reply = max(tree.values, key=tree.values.get), root.child("D").choice
    assert highest in tree.children["D"] and rising["leaves"] == len(tree.leaves)
    first = [rising.now["node"], rising.now["value"], tree.values[highest]]
    yield [*first, reply.name, reply.leaf_value, rising["move"], rising["value"], rising["leaves"]]

    leaf, back = cut.now, cut.after(1)
    assert (back["event"], cut["value"]) == ("cut", rising["value"])
    before = [leaf["alpha"], cut["move"], back["node"], leaf["value"]]
    yield [*before, back["value"], back["alpha"], *back["pruned"]]

    _, hidden, exact = bound["moves"]
    assert (hidden["bound"], exact["bound"]) == ("upper", "exact")
    changed = Search("game", {"text": with_leaf_value(bound.run.problem.text, "I", "0")})
    assert changed["moves"] == bound["moves"]
    shown = [exact["move"], exact["value"], hidden["move"], hidden["value"]]
    true = move_values(changed.but(algorithm="minimax"))["C"]
    yield [bound["leaves"], len(tree.leaves), *shown, 0, true, hidden["value"]]

    ties, strict = tie
    [value] = {side["value"] for side in tie}
    assert ties.now == strict.now and ties["moves"][1]["bound"] == "upper"
    before = [ties.now["alpha"], ties.after(1)["node"], ties.now["value"]]
    true = move_values(ties.but(algorithm="minimax"))["C"]
    yield [*before, value, ties["leaves"], strict["leaves"], true, move_values(ties)["C"]]

    game = order.run.problem
    worst, best = (order.but(arrange=way)["leaves"] for way in ("worst", "best"))
    assert (worst, best) == (game.leaf_count, game.fewest_leaves)
    yield [game.leaf_count, order["leaves"], worst, best]


def ucb_sum(node):
    return [show(number) for number in (*node.ucb_terms, sum(node.ucb_terms))]


def large_games(whole, shallow, horizon, sampling, sampled):
    assert all(side["exact"] for side in whole)
    ends = [Search("tictactoe", {"start": b}) for b in ("XXXOO....", "OOOXX.X..", "XOXXOOOXX")]
    assert [end["value"] for end in ends] == [1, -1, 0]
    yield [1, 1, 0, *(side["visited"] for side in whole), *{side["value"] for side in whole}]

    assert shallow.run.trace.estimates_read == shallow["leaves"]
    yield [shallow.number("max_depth"), shallow["leaves"], shallow["value"]]

    depth, move = horizon.number("max_depth"), horizon["move"]
    deeper = horizon.but(max_depth=depth + 1)
    reply = deeper.run.step(deeper["steps"]).root.child(move).choice.label
    safe = [f"O{name}" for name, value in move_values(deeper).items() if value < 1]
    seen = [depth, f"O{move}", show(horizon.run.verdict.value), depth + 1]
    yield [*seen, move_values(deeper)[move], reply, *safe, deeper["leaves"], horizon["leaves"]]

    root = sampling.run.step(sampling.step).root
    leader = max(root.children, key=lambda child: child.ucb_terms[0])
    selected = root.child(sampling.after(1)["node"])
    assert selected.visits < leader.visits
    tied = [child.label for child in root.children if child.ucb_terms == selected.ucb_terms]
    assert tied[0] == selected.label
    yield [root.visits, leader.label, *ucb_sum(leader), *tied, *ucb_sum(selected)]

    longer, true = sampled.but(playouts=2000), move_values(sampled.but(algorithm="minimax"))
    assert {name: value for name, value in true.items() if value < 1} == {longer["move"]: 0}
    assert true[sampled["move"]] == 1
    yield [sampled["leaves"], f"O{sampled['move']}", str(longer["leaves"]), f"O{longer['move']}"]


def variables_of(search):
    return [each.split("=")[0] for each in search["order"]]


def constraints(late, forward, ordered, chain, triangle):
    network = late.run.problem.network
    names = [variable.name for variable in network.variables]
    degrees = dict(zip(names, map(len, network.neighbours), strict=True))
    [colours] = {len(variable.values) for variable in network.variables}
    first, mistake = late.steps[1:3]
    early, wrong = first["variable"], mistake["variable"]
    assert first["value"] == mistake["value"]
    assert all(each[early] != each[wrong] for each in late.but(solutions="all")["solutions"])
    mended = next(s["step"] for s in late.steps[3:] if s.get("variable") == wrong)
    [island] = [name for name in names if not degrees[name]]
    for search in (late, forward):
        before = variables_of(search)[: variables_of(search).index(wrong, 2)]
        assert before.count(island) == colours
    waste = [mended, late.run.step(mended).dead_ends, island]
    yield [colours, *late.now["empty"], mistake["step"], wrong, early, *waste]

    refuted = forward.after(1)
    assert forward["order"][: forward.step] == late["order"][: forward.step]
    assert (refuted["value"], forward.after(2)["event"]) == ("blue", "backtrack")
    spared = late.steps[refuted["step"] + 1]["variable"]
    work = [forward["assignments"], late["assignments"]]
    yield [forward.step, refuted["variable"], *refuted["empty"], spared, *work]

    clever = ordered[1]
    hub = variables_of(clever)[0]
    assert (clever["assignments"], clever["dead_ends"]) == (len(names), 0)
    assert clever.but(inference="none")["assignments"] < forward["assignments"]
    yield [colours, hub, degrees[hub], clever["assignments"]]

    [opening], [latest], [last] = (chain.steps[n]["removed"] for n in (1, chain.step, -1))
    assert [arc.variable for arc in chain.run.step(chain.step).requeued] == [0]
    assert last["variable"] == "A"
    so_far = [*opening["values"], opening["variable"], latest["variable"], *latest["values"]]
    sizes = {len(domain) for domain in chain["domains"].values()}
    yield [*so_far, *last["values"], *latest["values"], chain["revisions"], *sizes]

    repair, search = (triangle.but(algorithm=name) for name in ("min-conflicts", "backtracking"))
    outcomes = [each["outcome"] for each in (triangle, repair, search)]
    assert outcomes == ["consistent", "stopped", "unsatisfiable"] and not triangle["removed"]
    shape = [len(triangle["domains"]), *{len(each) for each in triangle["domains"].values()}]
    yield [*shape, triangle["revisions"], repair["steps"], repair["conflicts"], search["steps"]]


def percent(share):
    return f"{100 * share:.1f}"


def local_search(foothill, plateau, board, trials, annealing):
    again = foothill.but(restarts=5)
    assert (foothill["outcome"], again["outcome"]) == ("stuck", "found")
    yield [foothill["path"][0], 5, foothill["value"], again["value"], again["restarts"]]

    width = plateau.run.problem.heights.count(plateau["value"]) - 1
    few, many = plateau.but(sideways=width), plateau.but(sideways=20)
    assert (few["outcome"], many["outcome"]) == ("stuck", "found")
    level = sum(step["event"] == "level" for step in many.steps)
    yield [plateau["value"], width, width, 20, 20, level, many["value"]]

    queens = board.run.problem
    squares = [neighbour.value for neighbour in queens.neighbours(queens.start)]
    assert board["outcome"] == "stuck" and board.after(1)["value"] == min(squares)
    choice = [len(squares), squares.count(min(squares)), min(squares)]
    yield [board["start_value"], queens.best_possible, *choice, board["steps"], board["value"]]

    sideways = trials.but(sideways=100)
    plain_rate, sideways_rate = trials["success_rate"], sideways["success_rate"]
    assert (plain_rate, sideways_rate) == pytest.approx((0.14, 0.94), abs=0.02)
    moves = [round(each["mean_steps_to_succeed"]) for each in (sideways, trials)]
    yield [trials["trials"], percent(plain_rate), 14, 100, percent(sideways_rate), 94, *moves]

    now, quick = annealing.now, annealing.but(cooling="0.9")
    assert (now["event"], annealing.after(-1)["state"]) == ("worse", foothill["best"])
    assert (annealing["outcome"], quick["best"]) == ("found", foothill["best"])
    loss = annealing.after(-1)["value"] - now["value"]
    seen = [f"{annealing.steps[1]['temperature']:g}", loss, percent(now["chance"]), "0.9"]
    yield [*seen, annealing["value"], annealing["steps"], quick["steps"], quick["value"]]


def figures(*texts):
    text = NOT_FIGURES.sub("", " ".join(texts))
    assert not IN_WORDS.search(GAME_NAMES.sub("", text)), "Write figures in digits, for this test."
    return [" ".join(name.split()) or number for name, number in FIGURE.findall(text)]


def test_the_course_lists_every_file():
    assert lesson_files(BUILT_IN).keys() == set(COURSE)


@pytest.mark.parametrize("name", COURSE)
def test_every_figure_is_the_solvers(name):
    versions = [read_lesson(name, lesson_files(BUILT_IN)[name][tag], Link) for tag in ("en", "ja")]
    [pages] = {tuple(stop.page for stop in lesson.stops) for lesson in versions}
    assert 3 <= len(pages) <= 5
    stops = globals()[name.replace("-", "_")](*map(searches, pages))
    expected = [[x if isinstance(x, str) else f"{x:,}" for x in stop] for stop in stops]
    for lesson in versions:
        assert all(stop.text and stop.question and stop.answer for stop in lesson.stops)
        assert [figures(s.title, s.text, s.question, s.answer) for s in lesson.stops] == expected
        assert figures(lesson.title, lesson.summary) == (["8"] if name == "eight-puzzle" else [])
