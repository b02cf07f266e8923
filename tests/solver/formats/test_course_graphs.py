"""Graphs as programs, diagrams and spreadsheets hold them, and what settles a guess."""

import pytest

from solver import InputError, solve
from solver.formats.graph import Edge
from solver.formats.graph_file import read_graph_file
from solver.formats.reading.source import Source
from solver.formats.reading.table import read_table
from tests.solver.formats.test_graph_files import edges, read

ONE_WAY, TWO_WAY = "S -> A 1.5; S -> G 4; A -> G 2", "S -- A 1.5; S -- G 4; A -- G 2"


def notes(text, name="upload", **options):
    return " ".join(map(str, read(text, name, **options).notes))


@pytest.mark.parametrize(
    "text",
    [
        '{"S": {"A": 1.5, "G": 4}, "A": {"G": 2}, "G": {}}',
        '{"S": [["A", 1.5], ["G", 4]], "A": [["G", 2]], "G": null}',
        '{"S": [{"to": "A", "cost": 1.5}, {"to": "G", "cost": 4}], "A": [{"to": "G", "cost": 2}]}',
        '{"graph": {"S": {"A": {"weight": 1.5}, "G": {"weight": 4}}, "A": {"G": {"weight": 2}}}}',
        '[["S", "A", 1.5], ["S", "G", 4], ["A", "G", 2]]',
        "{'S': [('A', 1.5), ('G', 4)], 'A': [('G', 2)], 'G': []}",
        "graph = {'S': [(1.5, 'A'), (4, 'G')], 'A': [(2, 'G')]}  # roads",
        "import heapq\n\nroads = dict(S=dict(A=1.5, G=4), A=dict(G=2))\n\ndef f():\n    pass\n",
        "costs = {('S', 'A'): 1.5, ('S', 'G'): 4, ('A', 'G'): 2}",
        "    g = {'S': {('A', 1.5), ('G', 4)},\n         'A': {('G', 2)}}",
        "names = ['S', 'A', 'G']\nmatrix = [[0, 1.5, 4], [0, 0, 2], [0, 0, 0]]",
        "S A 1.5\nS G 4\nA G 2\nEND OF INPUT\n",
        ",S,A,G\nS,0,1.5,4\nA,-1,0,2\nG,-1,-1,0\n",
        "| from | to | km |\n|---|---|---|\n| S | A | 1.5 |\n| S | G | 4 |\n| A | G | 2 |\n",
        "graph LR\n  S -->|1.5| A\n  S -->|4| G\n  A -->|2| G\n",
        "flowchart TD; s((S)) -- 1.5 --> a[A]; s -. 4 .-> g{G}; a ==>|2| g; style s fill:#f9f",
        '# Roads\n\n```mermaid\n%% a note\ngraph\nS--"1.5"-->A\nS--4-->G\nA--2-->G\n```\nSolve it.',
    ],
)
def test_one_graph_in_the_ways_that_courses_write_it(text):
    assert edges(text) == ONE_WAY


@pytest.mark.parametrize(
    "text",
    [
        "romania = UndirectedGraph(dict(S=dict(A=1.5, G=4), A=dict(G=2)))",
        "graph LR\nS ---|1.5| A\nS <-->|4| G\nA -- 2 --- G",
        "Source;Target;Type;Weight\nS;A;Ungerichtet;1,5\nS;G;無向;4\nA;G;No dirigida;2\n",
        "from,to,km,One way\nS,A,1.5,no\nS,G,4,\nA,G,2,FALSE\n",
        "digraph { edge [arrowhead=none]; S -> A [label=1.5]; S -> G [label=4]; A -> G [label=2] }",
    ],
)
def test_two_way_edges_in_the_ways_that_courses_state_them(text):
    assert (edges(text), read(text).direction_assumed) == (TWO_WAY, False)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("graph LR\nA & B --> C --> D", "A -> C 1; B -> C 1; C -> D 1"),
        ("g = {(0, 0): [(0, 1)], (0, 1): []}", '"(0, 0)" -> "(0, 1)" 1'),
        ("g = {'A': {'B': 0, 'C': float('inf')}}", "A -> B 0"),
        (",A,B\nA,0,0\nB,-1,0\n", "A -> B 0"),
        ("#1,B,2\nB,#1,3\n", '"#1" -> B 2; B -> "#1" 3'),
        ("A,B,2\n#A,B,1\n", "A -> B 2"),
        ("A B 2\nEND OF INPUT\nB A 1\n", "A -> B 2"),
    ],
)
def test_what_is_meant(text, expected):
    assert edges(text) == expected


def test_a_program_brings_its_estimates_and_ends():
    graph = read("g = {'S': ['G']}\nheuristic = {'S': 1, 'G': 0}\nstart = 'S'\ngoal = 'G'").graph
    assert (graph.estimates, graph.start, graph.goals) == ({"S": 1, "G": 0}, "S", ["G"])


@pytest.mark.parametrize("annotation", ["Graph", '"Graph"', "'Graph'", 'dict[str, "Costs"]'])
@pytest.mark.parametrize("name", ["upload", "week2.txt", "week2.py"])
def test_python_data_may_have_a_type_annotation(annotation, name):
    graph = read(f"graph: {annotation} = {{'S': {{'G': 4}}}}", name).graph
    assert graph.edges == [Edge("S", "G", 4)]


@pytest.mark.parametrize("edges_between", [0, 3000])
def test_a_typed_graph_outranks_its_likeness_to_an_annotation(edges_between):
    between = "".join(f"S -> A{number}\n" for number in range(edges_between))
    reading = read(f'S: "={{"\ngoal = G\n{between}S -> G\n', "week2.txt")
    assert str(reading.format) == "Typed graph"
    assert (reading.graph.nodes[:2], reading.graph.goals) == (["S", "={"], ["G"])


def test_python_is_never_run(tmp_path):
    trace = f"open({str(tmp_path / 'ran')!r}, 'w')"
    assert "Line 2 is left out (code, which is not run)" in notes(f"g = {{'S': ['G']}}\n{trace}")
    with pytest.raises(InputError, match="Line 1: This dictionary holds code"):
        read(f"g = {{'S': [{trace}]}}")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("text", "option", "said"),
    [
        ("Road,Here,There,km\nA64,Leeds,York,2\n", "from_column", "not clear which columns"),
        ("a,via,b,km\nP,Q,R,1\nQ,R,P,2\n", "from_column", "not clear which columns"),
        ("from,cost\nA,1\nA,2\n", "from_column", "Line 1: Two columns must hold nodes"),
        ("Leeds,York\nBath,Hull\n", "header", "Line 1: It is not clear whether this row is a head"),
        ("Mill,6\nFord,3\nQuay,0\n", "from_column", "describes nodes.*estimates_file"),
        ("{'S': 5, 'G': 0}", "file", "describes nodes"),
        ("Source,Target,Type\nA,B,Yönsüz\n", "directed", "Line 2: “Yönsüz” under “Type”"),
        ("#####\n#A B#\n#####\n", "file", "not a graph.*grid"),
        ("3\n4 1 2\n7 0 3\n8 5 6\n", "file", "not a graph.*puzzle"),
        ("g = {'S': ['A']}\ng['A'] = ['S']\n", "file", "Line 2: This changes “g”"),
        ("a = {'S': ['A']}\nb = {'A': ['S']}\n", "file", "more than one graph: a, b"),
        ("g = {'S': ['A'}\n", "file", "Line 1: This is not valid Python"),
        ("graph LR\nA --> B\nB -> C\n", "file", "Line 3: Expected nodes and links"),
        ("digraph { a -> b }\ndigraph { b -> c }", "file", "Line 2: The graph ends on line 1"),
        ("digraph {\n1a -> b }", "file", "Line 2: DOT would split “1a”"),
        ("digraph { " + " -> ".join(f"n{n}" for n in range(6000)) + " }", "file", "too long"),
        ("graph [ node [ id 1 ] ] graph [ ]", "file", "must hold one graph"),
    ],
    ids=lambda text: text[:24],
)
def test_a_refusal_names_the_option_that_would_mend_it(text, option, said):
    with pytest.raises(InputError, match=said) as caught:
        read(text)
    assert caught.value.option == option


@pytest.mark.parametrize(
    ("text", "options", "expected"),
    [
        ("Leeds,York\nBath,Hull\n", {"header": True}, "Bath -> Hull 1"),
        ("Leeds,York\nBath,Hull\n", {"header": False}, "Leeds -> York 1; Bath -> Hull 1"),
        ("from,to\nA,B\n", {"header": False}, "from -> to 1; A -> B 1"),
        ("R,Here,There\nM1,A,B\n", {"from_column": "there", "to_column": "Here"}, "B -> A 1"),
        (",,\n,A,B,5\n", {"from_column": 3, "to_column": 2}, "B -> A 5"),
        ("A,B,5,7\n", {"cost_attribute": "4"}, "A -> B 7"),
        ("0,1,2\n1,0,2\n2,2,0\n", {"from_column": 1}, "0 -> 1 2; 1 -> 0 2; 2 -> 2 0"),
        ("Source,Target,Type\nA,B,Yönsüz\n", {"directed": False}, "A -- B 1"),
    ],
)
def test_an_option_settles_a_guess(text, options, expected):
    assert edges(text, **options) == expected


@pytest.mark.parametrize(
    ("text", "options", "said"),
    [
        ("from,to\nA,B\n", {"from_column": "3"}, "no column “3”. Choose one of from, to"),
        ("from,to\nA,B\n", {"to_column": "from", "from_column": 1}, "must be different"),
        ("digraph { a }", {"header": True}, "applies only to a table"),
        ("from,to\nA,B\n", {"sheet": "1"}, "not a workbook"),
    ],
)
def test_an_option_that_does_not_fit_is_refused(text, options, said):
    with pytest.raises(InputError, match=said) as caught:
        read(text, **options)
    assert caught.value.option == next(iter(options))


@pytest.mark.parametrize(
    ("data", "named", "advice"),
    [
        (b'<mxfile host="app"><diagram/></mxfile>', "draw.io", "draw them in the editor"),
        (b"% roads\nedge(a, b, 3).\nedge(b, c, 4).\n", "Prolog", "as CSV"),
        (b'<?xml version="1.0"?>\n<gexf><graph/></gexf>', "GEXF", "as GraphML"),
        (b"*Vertices 2\n*Edges\n1 2\n", "Pajek", "as GraphML"),
        (b"stateDiagram-v2\nA --> B\n", "not a flowchart", "graph LR"),
        (b"%PDF-1.7\n\xe2\xe3", "PDF", "Type the edges"),
        (b"\x89PNG\r\n\x1a\n", "image", "Type the edges"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", "Office", "as .xlsx"),
        (b"PK\3\4..mimetypeapplication/vnd.oasis.opendocument.spreadsheet", "OpenDoc", "as .xlsx"),
    ],
)
def test_a_format_that_is_not_read_is_named(data, named, advice):
    with pytest.raises(InputError, match=f"{named}.*cannot be read.*{advice}"):
        read_graph_file(data, "upload")


@pytest.fixture
def with_estimates(tmp_path):
    def problem(text):
        (file := tmp_path / "h.txt").write_text(text, "utf-8")
        graph = 'S -> "Old Town" 2\n"Old Town" -> G 3'
        return solve("graph", text=graph, start="S", goal="G", estimates_file=file).search.problem

    return problem


@pytest.mark.parametrize(
    "text",
    [
        "S,4.5\nOld Town,3\nG,0\n",
        "S 4.5\nOld Town 3\nG 0\nEND OF INPUT\n",
        "Distances to G\n\nh;note;City\n4,5;far;S\n3;;old town\n0;;G\n",
        "node,S,Old Town,G\nh,4.5,3,0\n",
        "h(S) = 4.5\nh(Old Town) = 3\nh(G) = 0\n",
        "S: 4.5\nOld Town: 3\nG: 0\n",
        '{"S": 4.5, "Old Town": 3, "G": 0}',
        "sld = {'S': 4.5, 'Old Town': 3, 'G': 0}",
    ],
)
def test_estimates_in_the_ways_that_courses_write_them(with_estimates, text):
    assert with_estimates(text).as_searched().estimates == {"S": 4.5, "Old Town": 3, "G": 0}


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("X,1\nY,2\nS,3\n", "Line 1: .*“X”"),
        ("S,1\nG,0\nS,2\n", "Line 3: h.S. was already given"),
        ("S,1\nG,-2\n", "In the file of estimates: Line 2: The estimate of “G”"),
        ("S,G,4\nG,S,4\nS,S,1\n", "Line 1: Expected a node and its estimate"),
        ("", "Expected a node and its estimate"),
        ("[" * 5000, "nested too deeply"),
    ],
    ids=lambda text: text[:20],
)
def test_a_fault_among_the_estimates_is_laid_at_their_file(with_estimates, text, said):
    with pytest.raises(InputError, match=said) as caught:
        with_estimates(text)
    assert caught.value.option == "estimates_file"


@pytest.mark.parametrize("slip", ["FORD", " Ford", "Ford."])
def test_names_that_look_alike_are_pointed_out(slip):
    text = f'{{"Mill": ["{slip}"], "Ford": ["Quay"]}}'
    assert f"“{slip}”" in notes(text)
    assert "look alike" in notes(text)
    assert "look alike" not in notes('{"a": ["A"], "Ford": ["Fords"]}')


def test_a_row_of_a_matrix_needs_its_name():
    with pytest.raises(InputError, match="Line 3: This row of the matrix has no name"):
        read("town,S,A,G\nS,0,1,4\n,1,0,2\nG,4,2,0\n")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (",City1,City2\n0,Mill,Ford\n1,Ford,Quay\n", "Mill -> Ford 1; Ford -> Quay 1"),
        ("id,a,b\n1,Mill,Ford\n2,Ford,Quay\n", "Mill -> Ford 1; Ford -> Quay 1"),
        (",Mill,End,Start\nMill,-,1,-\nEnd,-,-,-\nStart,3,-,-\n", "Mill -> End 1; Start -> Mill 3"),
        ("S,G,1\n", "S -> G 1"),
        ("S,G,1\nG,S,0\n", "S -> G 1; G -> S 0"),
        ("from,to,km\n0,1,1\n1,0,1\n", "0 -> 1 1; 1 -> 0 1"),
        ("from,to,km\n0,1,2\n3,4,5\n6,7,8\n", "0 -> 1 2; 3 -> 4 5; 6 -> 7 8"),
        ("0 1 1\n1 0 1\n", "0 -> 1 1; 1 -> 0 1"),
        ("- 7 - -\n- - 4 -\n- - - -\n- - - -\n", "1 -> 2 7; 2 -> 3 4"),
        ("node,1,2,3,4,5\n1,,6,,,\n2,,,,,\n3,,,,,\n4,,,,,\n5,,,,,\n", "1 -> 2 6"),
        ("node\t1\t2\t3\t4\n1\t\t6\t\t\n2\t\t\t\t\n3\t\t\t\t\n4\t\t\t\t\n", "1 -> 2 6"),
    ],
)
def test_tables_that_resemble_another_kind(text, expected):
    assert edges(text) == expected


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ('{"A": {"B": {"G": {}}}}', "neighbours of “A” hold further nodes"),
        ('{"A": {"B": {"C": null, "G": null}}}', "hold further nodes"),
        ('{"A": {"B": ["C", "G"]}}', "hold further nodes"),
        ('{"A": {"B": {"G": {}}}, "B": {}}', "hold further nodes"),
        ('{"A": {"B": {"cost": 3, "children": ["G"]}}}', "hold further nodes"),
        ("{'S': ['A', 2, 'G', 9], 'A': ['G', 3]}", "“S” has a number in place of a neighbour"),
        ("{'S': ({'G': 9}, 4), 'G': ({}, 0)}", "a number in place of a neighbour"),
        ('Node,Neighbour\nA,"B,C"\nB,D\nC,D\n', "Line 2: “B,C” looks like a list"),
        ("Node,Neighbours\nA,B C\nB,D E\n", "Line 2: “B C” looks like a list"),
        ("1\t2,2\t3,9\n2\t1,2\t3,3\n3\t1,9\t2,3\n", "Line 1: “2,2” looks like a list"),
        ("", "No graph was found"),
        (",,\n,,\n", "No graph was found"),
    ],
)
def test_a_shape_that_would_be_misread_is_refused(text, said):
    with pytest.raises(InputError, match=said):
        read(text, "a.csv")


@pytest.mark.parametrize(
    ("text", "expected", "said"),
    [
        ("g = [[1, 2], [2], []]", "0 -> 1 1; 0 -> 2 1; 1 -> 2 1", "numbered from 0"),
        ("g = [[(1, 7)], [(2, 4)], []]", "0 -> 1 7; 1 -> 2 4", "numbered from 0"),
        ("g = [[0, 1], [1, 2], [2, 0]]", "0 -> 1 1; 1 -> 2 1; 2 -> 0 1", ""),
        ("g = {0: [(4, 1)], 1: []}", "0 -> 4 1", "“4” has no entry"),
        ("3 2\n1 2 5\n2 3 4\n1 3\n", "1 -> 2 5; 2 -> 3 4", "Line 4 is left out"),
        ("3 1 2\n1 2 5\n2 3 4\n", "3 -> 1 2; 1 -> 2 5; 2 -> 3 4", "Line 1 may count the nodes"),
        ("0 0\n1 2\n", "0 -> 0 1; 1 -> 2 1", ""),
        ("undirected\nS A 2\nA G 3\n", "S -- A 2; A -- G 3", ""),
        ("Lock,Lock 2,4\nLock,Quay,1\n", 'Lock -> "Lock 2" 4; Lock -> Quay 1', ""),
    ],
)
def test_a_shape_with_two_readings(text, expected, said):
    assert edges(text) == expected
    assert said in notes(text)


def test_an_h_beside_every_nodes_neighbours_is_its_estimate():
    graph = read('{"S": {"G": 9, "h": 4}, "G": {"h": 0}}').graph
    assert (graph.nodes, graph.estimates) == (["S", "G"], {"S": 4, "G": 0})
    assert read('{"f": {"g": 9, "h": 4}, "g": {}}').graph.nodes == ["f", "g", "h"]


def test_an_attribute_in_python_may_be_named_by_a_number():
    assert edges("g = {'edges': [{'source': 'S', 'target': 'G', 2020: 7}]}") == "S -- G 7"


@pytest.mark.parametrize("tags", ["[]", "{}", '["toll", "ferry"]'])
def test_an_edges_list_of_tags_is_no_level_of_a_tree(tags):
    assert edges('{"S": {"G": {"weight": 3, "tags": ' + tags + '}}, "G": {}}') == "S -> G 3"


@pytest.mark.parametrize("number", ["8", "-1"])
def test_a_lone_number_stays_in_its_column(number):
    rows = read_table(Source(f"Roads\n,5,6\n{number},,\n"), lambda count: None).rows
    assert [row.cells for row in rows[1:]] == [["", "5", "6"], [number]]


def test_a_matrix_of_eight_numbered_nodes_is_no_sudoku():
    rows = [f"{node},0,0,0,0,0,0,0,0" for node in "24576301"]
    rows[3] = "7,0,0,63.5,0,0,0,74,0"
    assert edges("\n".join([",2,4,5,7,6,3,0,1", *rows])).endswith("7 -> 5 63.5; 7 -> 0 74")
