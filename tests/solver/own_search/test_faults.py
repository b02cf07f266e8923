"""Whatever a student's code does, the answer is a plain message with their line."""

import sys
from copy import deepcopy

import pytest

from solver import InputError, check_code, speaking, test_code
from solver.own_search import guard, process
from tests.own_searches import right, textbook

BFS = """
def search(problem):
    paths = [[problem.start]]
    for path in paths:
        if problem.is_goal(path[-1]):
            return path
        for _, state, _ in problem.successors(path[-1]):
            if state not in seen and state != problem.start:
                seen.add(state)
                paths.append(path + [state])
"""
RIGHT = BFS.replace("    paths =", "    seen = set()\n    paths =")


def with_line_3(statement):
    return f"import os, sys, time, itertools\ndef search(problem):\n    {statement}\n"


@pytest.mark.parametrize(
    ("statement", "kind", "words"),
    [
        ("while True: pass", "endless", "2,000,000 lines"),
        ("while True: problem.successors(problem.start)", "endless", "asked for successors"),
        ("while True: print('x' * 10_000)", "endless", "printed over"),
        ("return search(problem)", "endless", "RecursionError"),
        ("return [bytearray(b'x') * 10**7 for _ in itertools.count()]", "error", "too much memory"),
        ("return list(itertools.count())", "error", "too much memory"),
        ("return [0] * 10**15", "error", "too much memory"),
        ("return 1 / 0", "error", "ZeroDivisionError: division by zero"),
        ("raise BaseException('mine')", "error", "BaseException: mine"),
        ("sys.exit(0)", "error", "called exit"),
        ("os._exit(0)", "error", "ended Python itself"),
        ("return input()", "error", "no keyboard"),
        ("problem.successors([problem.start])", "error", "not one of its states"),
        ("return problem.goal", "error", "the problem has no “goal”"),
        ("import elsewhere", "error", "If elsewhere.py is a file of yours"),
        ("return 42", "bad-path", "returned 42. It must return a list of states"),
        ("return 'SG'", "bad-path", "returned 'SG'"),
        ("return [problem.start], 0", "bad-path", "which is not a state"),
        ("return [problem.getStartState()]", "bad-path", "Return the actions"),
    ],
)
def test_a_fault_is_reported_with_its_line(written, statement, kind, words):
    code = written(with_line_3(statement))
    failure = test_code(code, "bfs").result()["failure"]
    assert (failure["kind"], failure["file"], failure["line"]) == (kind, "mine.py", 3)
    assert words in failure["reason"] and "line 3 of mine.py" in failure["reason"]
    watched = check_code(code, "graph").result()
    assert (watched["correct"], watched["kind"], watched["line"]) == (False, kind, 3)
    assert words in watched["reason"]


def test_code_that_is_stuck_in_one_call_is_ended(written, monkeypatch):
    monkeypatch.setattr(process, "SILENT_SECONDS", 1)
    failure = test_code(written(with_line_3("time.sleep(1000)")), "bfs").result()["failure"]
    assert (failure["kind"], failure["line"], failure["nodes"]) == ("endless", 3, 2)


def test_a_bare_except_cannot_swallow_the_stop():
    def search(problem):
        while True:
            try:
                while True:
                    pass
            except:  # noqa: E722
                pass

    tracer, printer = sys.gettrace(), sys.stdout
    assert test_code(search, "bfs").failure.fault.limit == guard.Limit.LINES
    assert (sys.gettrace(), sys.stdout) == (tracer, printer)


def test_much_printing_is_cut_short_and_is_not_wrong(capsys):
    def search(problem):
        print("<b>" * 10_000)
        return right.bfs_closed_set(problem)

    report = test_code(search, "bfs")
    assert report.correct and report.output == ("<b>" * 10_000)[: guard.MAX_KEPT] + "…"
    assert capsys.readouterr().out == ""


def test_a_fault_in_a_neighbour_names_both_lines(written):
    written("def helper():\n    return {}[1]\n", "util.py")
    code = written("import util\ndef search(problem):\n    util.helper()\n")
    reason = test_code(code, "dfs").result()["failure"]["reason"]
    assert "line 2 of util.py. That was called from line 3 of mine.py." in reason


@pytest.mark.parametrize("neighbour", ["util", "solver", "tools"])
def test_a_neighbour_may_have_any_name(written, neighbour):
    written(RIGHT, f"{neighbour}.py")
    assert test_code(written(f"from {neighbour} import search"), "bfs").correct


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("x = 1\ndef search(problem)\n", "SyntaxError: expected ':'” at line 2 of mine.py"),
        ("import sys\nsys.exit()\n", "called exit at line 2"),
        ("import os\nos._exit(0)\n", "last seen at line 2"),
        ("x = 1\nwhile x: pass\n", "stopped at line 2"),
        ("def serch(problem): pass\n", "no function “search”. Did you mean serch?"),
        ("def search(graph, start, goal): pass\n", "must take the problem"),
        ("", "no function “search”."),
    ],
)
def test_a_file_that_does_not_load_is_bad_input(written, text, words):
    with pytest.raises(InputError, match=words.replace("?", ".")) as refusal:
        test_code(written(text), "bfs")
    assert refusal.value.option == "code"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "shift_jis"])
def test_a_file_is_read_as_python_reads_it(tmp_path, encoding):
    declared = "# coding: shift_jis\n" * (encoding == "shift_jis")
    main = "if __name__ == '__main__':\n    raise SystemExit\n"
    (file := tmp_path / "my 探索.v2.py").write_text(
        f"{declared}# 幅優先\n{RIGHT}{main}", encoding, newline="\r\n"
    )
    assert test_code(f"{file}:search", "bfs").correct
    assert not (tmp_path / "__pycache__").exists()


@pytest.mark.parametrize("encoding", ["utf-16", "shift_jis"])
def test_a_file_that_python_cannot_decode_is_refused_with_the_remedy(tmp_path, encoding):
    (file := tmp_path / "mine.py").write_text(f"title = '幅優先'\n{RIGHT}", encoding)
    with pytest.raises(InputError, match="Save the file as UTF-8"):
        test_code(f"{file}:search", "bfs")


def test_a_file_that_keeps_state_between_calls_is_run_afresh(written):
    report = test_code(written("seen = set()\n" + BFS), "bfs")
    assert report.correct and "afresh" in str(report.notes[0])


def test_a_function_that_keeps_state_is_told_so():
    exec("seen = set()\n" + BFS, names := {})
    assert "from one call to the next" in str(test_code(names["search"], "bfs").reason)


def test_an_optional_parameter_that_is_no_heuristic_is_left_alone():
    def search(problem, display=False):
        assert display is False
        return right.astar_pathmax_reopening(problem)

    assert test_code(search, "astar").correct


def test_a_copy_of_the_problem_is_watched_too():
    def search(problem):
        copy = deepcopy(problem)
        return [action for _, action, _ in copy.getSuccessors(copy.getStartState())]

    assert check_code(search, "graph", text="S -> G\nstart = S\ngoal = G").correct


@pytest.mark.parametrize("part", ["itself", "action", "state"])
def test_a_search_in_aimas_style_may_return_its_nodes_actions_or_states(part):
    def search(problem):
        nodes = [textbook.bfs_third(problem)]
        while nodes[0] and nodes[0].parent:
            nodes.insert(0, nodes[0].parent)
        return nodes[0] and [getattr(node, part, node) for node in nodes[part == "action" :]]

    assert test_code(search, "bfs")


def test_a_report_speaks_the_readers_language(written):
    report = test_code(written(with_line_3("sys.exit()")), "bfs")
    with speaking("ja"):
        assert "mine.py の 3 行目" in repr(report)
