"""Reading and writing graph files."""

import json
import math
import pickle
from decimal import Decimal

import networkx
import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st

from searchscope.cli import main
from solver.errors import InputError
from solver.formats.dot import write_dot
from solver.formats.graph import Edge, Graph
from solver.formats.graph_file import AmbiguousCost, read_graph_file
from solver.formats.networkx_graph import from_networkx
from solver.formats.node_link import from_document, to_document, write_json
from solver.formats.store import Store
from solver.formats.typed import read_typed, write_typed
from solver.problem import Soundness
from solver.problems.graph import GraphProblem
from solver.run import solve


def read(text, name="upload", **options):
    return read_graph_file(text.encode(), name, **options)


def edges(text, name="upload", **options):
    return "; ".join(write_typed(Graph([], read(text, name, **options).graph.edges)).splitlines())


def graphml(body, keys=""):
    return f'<graphml>{keys}<graph edgedefault="directed">{body}</graph></graphml>'


@pytest.mark.parametrize(
    "text",
    [
        "from,to,cost\nS,A,1.5\nS,G,4\nA,G,2\n",
        "S,A,1.5\rS,G,4\rA,G,2",
        "\ufeffRoads;;\r\n\r\nVON;NACH;Kosten\r\nS;A;1,5\r\n;;\r\nS;G;4\r\nA;G;2\r\n",
        "Roads\nSaved,2024\nhier,dort,km\nS,A,1.5\nS,G,4\nA,G,2\n",
        'sep=,\n,,\n, Cost , Target , Source\n,"1,5",A,S\n,4,G,S\n,2,G,A\n',
        ",a,b,km\n0,S,A,1.5\n1,S,G,4\n2,A,G,2\n",
        "始点\t終点\t距離\nS\tA\t１．５\nS\tG\t¥4\nA\tG\t2\n",
        "# roads\nS A 1.5\nS  G 4\nA G 2\n",
        "S A {'weight': 1.5}\nS G {'weight': 4}\nA G {'weight': 2}\n",
        "Roads\nS A {'weight': 1.5}\nS G {'weight': 4}\nA G {'weight': 2}\n",
        "Road map\n\nSaved 2024\nS A {'weight': 1.5}\nS G {'weight': 4}\nA G {'weight': 2}\n",
        "S\tA\t{'cost': 1.5}\nS\tG\t{'cost': 4}\nA\tG\t{'cost': np.int64(2)}\n",
        "S,A,{'by': 'a, b', 'km': 1.5}\nS,G,{'km': 4, 'by': 'c'}\nA,G,{'km': 2}\n",
        "To stop,From stop,km\nA,S,1.5\nG,S,4\nG,A,2\n",
        ",S,A,G,h,note\nS,,1.5,4,3,ok\nA,,,2,2\nG,,,,0\n",
        "3 3\nS A 1.5\nS G 4\nA G 2\n",
        ",S,A,G,Total\nS,,1.5,4,5.5\nA,,,2,2\nG,,,,0\nTotal,0,1.5,6,7.5\n",
        "digraph { S -> A [label=<<b>1.5</b>>]; S -> G [label=4]; A -> G [label=2]\n"
        "G -> S [style=invis] }",
        '{"directed": true, "edges": [{"source": "S", "target": "A", "data": {"km": 1.5}},'
        '{"source": "S", "target": "G", "attributes": {"km": 4}},'
        '{"source": "A", "target": "G", "km": 2}]}',
        "from,to,cost,note\n,,$\nＳ,A,1.5,ok\nS,G,4\nA,G,2\n",
        ",S,A,G,note\nS,0,1.5,4,ok\nA,,0,2\nG,,,0\n",
        ",S,A,G\nS,0,1.5,4\nA,,0,2\nG,,,0\n",
        "Roads\nfrom/to;S;A;G\nS;-;1,5;4\nA;inf;-;2\nG;inf;inf;-\n",
        '"S" "A" "G"\n"S" 0 1.5 4\n"A" 0 0 2\n"G" 0 0 0\n',
        "S,A,G\n0,1.5,4\n0,0,2\n0,0,0\n",
        "# roads\nS -> A 1.5\nS -> G 4\nA -> G 2\n",
        "/* roads */ DiGraph { G; A; S -> A [label=1.5]; G -> S [label=4, dir=back]\n"
        "subgraph cluster { A -> G [label=2, penwidth=3] } }",
        'Creator "x"\ngraph\n[ directed 1 node [ id 0 label "G" ] node [ id 1 label "A" ]\n'
        'node [ id 2 label "S" ] edge [ source 2 target 1 value 15e-1 ]\n'
        "edge [ source 2 target 0 value 4 ] edge [ source 1 target 0 value 2 ] ]",
        '{"directed": true, "nodes": [{"name": "S"}, {"name": "A"}, {"name": "G"}], "links": ['
        '{"source": 0, "target": 1, "value": 1.5}, {"source": 0, "target": 2, "value": 4},'
        '{"source": 1, "target": 2, "value": 2}]}',
        graphml(
            '<node id="n0"><data key="v">S</data></node><node id="A"/><node id="G"/>'
            '<edge source="n0" target="A"><data key="w">1.5</data></edge>'
            '<edge source="n0" target="G"><data key="w">4</data></edge>'
            '<edge source="A" target="G"/>',
            '<key id="v" for="node" attr.name="name"/>'
            '<key id="w" for="edge" attr.name="weight"><default>2</default></key>',
        ),
    ],
)
def test_one_graph_however_it_is_saved(text):
    assert edges(text) == "S -> A 1.5; S -> G 4; A -> G 2"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("1,2,5\n2,3,6\n3,1,7\n", "1 -> 2 5; 2 -> 3 6; 3 -> 1 7"),
        ("1,2,3\n2,3,1\n3,1,7\n", "1 -> 2 3; 2 -> 3 1; 3 -> 1 7"),
        ("0 1\n0 2\n0 3\n0 1\n1 0\n", "0 -> 1 1; 0 -> 2 1; 0 -> 3 1; 0 -> 1 1; 1 -> 0 1"),
        ("0,1,0\n0,0,1\n1,0,0\n", "1 -> 2 1; 2 -> 3 1; 3 -> 1 1"),
        ("A,B\nC,D\nD,E\n", "A -> B 1; C -> D 1; D -> E 1"),
        ("Bus1,Bus2\nBus3,Bus4\n", "Bus1 -> Bus2 1; Bus3 -> Bus4 1"),
        ("Road,Town1,Town2,km\nA64,Leeds,York,24\n", "Leeds -> York 24"),
        ("City,Neighbour\nLeeds,York\n", "Leeds -> York 1"),
        ("Ort,Nachbar\nUlm,Hof\nHof,Aue\n", "Ulm -> Hof 1; Hof -> Aue 1"),
        ("A64,Leeds,York,24\nA1,York,Hull,38\n", "Leeds -> York 24; York -> Hull 38"),
        ("Leeds,24,York\nYork,38,Hull\n", "Leeds -> York 24; York -> Hull 38"),
        ("id,u,v,km\n1,1,2,5\n2,2,3,6\n", "1 -> 2 5; 2 -> 3 6"),
        ("here,there,far\nA,B,1 mile\nB,C,2.5mi\n", "A -> B 1; B -> C 2.5"),
        ('graph { a -- b [label="24 km"]; b -- c [label="3 KM"] }', "a -- b 24; b -- c 3"),
        (",A,B\nA,0,2 km\nB,3 km,0\n", "A -> B 2; B -> A 3"),
        (",A,B\nA,0,0\nB,inf,0\n", "A -> B 0"),
        (",A,B,C\nA,,x,\nB,,,X\nC,,,\n", "A -> B 1; B -> C 1"),
        (",A,B\nA,x,2\nB,x,x\n", "A -> B 2"),
        (",A,B\nA,FALSE,TRUE\nB,FALSE,FALSE\n", "A -> B 1"),
        (",A,B\nA,×,○\nB,x,×\n", "A -> B 1"),
        ('"","V1","V2"\n"1",0,3\n"2",0,0\n', "1 -> 2 3"),
        (",New.York,Hull\nNew York,0,3\nHull,0,0\n", '"New York" -> Hull 3'),
        (",e,f,g,h\ne,,1,,\nf,,,1,\ng,,,,2\n", "e -> f 1; f -> g 1; g -> h 2"),
        ("3 2\n1 2\n2 3\n", "1 -> 2 1; 2 -> 3 1"),
        ("1 2\n2 3\n3 4\n", "1 -> 2 1; 2 -> 3 1; 3 -> 4 1"),
        ("(0, 0) (1, 0) {}\n", '"(0, 0)" -> "(1, 0)" 1'),
        ("from,to,two_way\nA,B,1\nB,C,0\n", "A -- B 1; B -> C 1"),
        ("Start,End,Cost\nStart,A,1\nA,End,2\n", "Start -> A 1; A -> End 2"),
        ('{"nodes": [{"key": "1"}, {"key": "0"}], "edges": [{"from": 0, "to": 1}]}', "0 -- 1 1"),
        (
            graphml(
                '<edge source="a" target="b"><data key="d"><GenericEdge><EdgeLabel>High St'
                "</EdgeLabel><EdgeLabel>3</EdgeLabel></GenericEdge></data></edge>"
            ),
            "a -> b 3",
        ),
        ("Start,End,4\nEnd,Start,2\n", "Start -> End 4; End -> Start 2"),
        ("from;to;cost\nA;B;1.234\nB;C;0,5\n", "A -> B 1234; B -> C 0.5"),
        ('from,to,cost\nA,B,"1,234"\nB,C,0.5\n', "A -> B 1234; B -> C 0.5"),
        ("from,to\nDepot,a\ndepot,A\n", "Depot -> a 1; Depot -> A 1"),
        ("Source,Target,Type,Id,Weight\nA,B,Undirected,7,2\n", "A -- B 2"),
        ("c roads\np sp 3 2\na 1 2 7\ne 2 3\n", "1 -> 2 7; 2 -- 3 1"),
        ("digraph { a -> b [dir=both]; b -> c }", "a -- b 1; b -> c 1"),
        ('graph { charset="latin1"; é -- ü }', "é -- ü 1"),
        ("graph [ node [ id 1 ] " + "edge [ source 1 target 1 ] " * 2 + "]", "1 -- 1 1; 1 -- 1 1"),
        (
            graphml(
                '<edge source="a" target="b" directed="false"/><edge source="b" target="c">'
                '<data key="d"><GenericEdge><Arrows source="standard" target="none"/>'
                "<EdgeLabel>3</EdgeLabel></GenericEdge></data></edge>"
            ),
            "a -- b 1; c -> b 3",
        ),
    ],
)
def test_what_each_format_means(text, expected):
    assert edges(text) == expected


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("", "empty"),
        ("from,to,far\nA,B,2 km\nB,C,5 m\n", "Line 3: The costs mix units"),
        ("from,to,far\nA,B,2 km\nB,C,5\n", "Line 3: The costs mix units"),
        ("from,to,fare\nA,B,$2\nB,C,€5\n", "Line 3: The costs mix units"),
        ("A B 7\nB New York 8\n", "Line 2: This row has too many cells"),
        ("A B {}\nB New York {}\n", "Line 2: An edge needs two nodes"),
        ("X Y 3\nA B {'weight': 1}\n", "Line 1: An edge needs two nodes and a dictionary"),
        ("X Y {'weight': 3\nA B {'weight': 1}\n", "Line 1: An edge needs two nodes"),
        ("S -> A 1\nh = {'S': 5}\n", "Line 2 .*Expected one of"),
        ("from,to,km\nA,B,1\n\nNode,h\nA,1\nZ,0\n", "Line 6: No edge has the node “Z”"),
        ("from,to,km\nA,B,1\n\nTown,County\nA,Kent\n", "Line 4: Another table"),
        ("from,to,km\nA,B,1\n\nstart,A\ngoal,B\n", "Line 4: Another table"),
        ("%%MatrixMarket matrix coordinate\n2 2 1\n1 2 5\n", "cannot be read"),
        ("S: A=3 B=4\n", "Line 1 .*Expected one of"),
        ("from,to,cost\nA,B,1\nB,C,4x\n", "Line 3: “4x” is not a number"),
        ("from,to,cost\nA,B,-1\n", "Line 2: -1 is negative"),
        ("from;to;cost\nA;B;1,234\n", "Line 2: “1,234” could be a decimal or thousands"),
        ("from,to,cost\nA,B,1,5\n", "Line 2: This row has too many cells"),
        ("from,to,cost\nA,B,1\nTotal,,1\n", "Line 3: An edge needs two nodes"),
        ('from,to\n"A,B\nB,C\n', "Line 2: A quotation mark is not closed"),
        (",A,B\nA,0,1\nZ,1,0\n", "Line 3: No column is named “Z”"),
        ("digraph {\na -> b\nb -> ;\n}", "Line 3: This is not valid DOT"),
        ("graph [\nnode [ id ? ] ]", "Line 2: This is not valid GML"),
        ('{"nodes": [],\n"edges": [}', "Line 2: This is not valid JSON"),
        ('{"nodes": ["a"], "edges": [{"source": "a", "target": "b"}]}', "no node with the id “b”"),
        ("[" * 100_000, "nested too deeply"),
        ("p sp 2 1\na 1 3 1\n", "Line 2: There is no node with the id “3”"),
        ("<graphml>\n<graph></graphml>", "Line 2: This is not valid XML"),
        ('<!DOCTYPE graphml [<!ENTITY a "b">]><graphml>&a;</graphml>', "entities are not allowed"),
        ("p sp 2 999999999\n", "limit of 500,000 edges"),
        ("digraph { {" + "a " * 800 + "} -> {" + "b " * 800 + "} }", "limit of 500,000 edges"),
    ],
    ids=lambda text: text[:30],
)
def test_a_fault_is_named(text, said):
    with pytest.raises(InputError, match=said) as caught:
        read(text)
    assert caught.value.option == "file"


def test_xml_never_reads_another_file(tmp_path):
    (other := tmp_path / "other.dtd").write_text('<!ENTITY a "leak">')
    body = graphml('<node id="a"><data key="label">&a;</data></node>')
    with pytest.raises(InputError, match="undefined entity"):
        read(f'<!DOCTYPE graphml SYSTEM "{other.as_uri()}">{body}')


def test_an_old_encoding_is_asked_for():
    data = "始点,終点\n東京,大阪\n".encode("shift_jis")
    with pytest.raises(InputError, match="not Unicode"):
        read_graph_file(data, "a.csv")
    assert read_graph_file(data, "a.csv", "shift_jis").graph.nodes == ["東京", "大阪"]


def test_an_ambiguous_cost_is_asked_for_across_processes():
    text = "from,to,km,minutes\nA,B,3,5\n"
    with pytest.raises(AmbiguousCost) as caught:
        read(text)
    assert pickle.loads(pickle.dumps(caught.value)).choices == ["km", "minutes", "none"]
    reading = pickle.loads(pickle.dumps(read(text, cost_attribute="Minutes")))
    assert str(reading.summary) == "Edge list: 2 nodes and 1 one-way edge. The cost is “minutes”."
    assert edges(text, cost_attribute="none") == "A -> B 1"


def test_a_number_with_an_unknown_unit_is_not_dropped_in_silence():
    (note,) = read('digraph { a -> b [label="4 ells"] }').notes
    assert str(note) == "“label” is not the cost, because “4 ells” is not a plain number."


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("Road,T1,T2,km\nM1,A,B,2\n", "Line 1 is the header. Edges go from column “T1” to column"),
        ("A,B,2\n", "line 1 is an edge. Edges go from column 1 to column 2."),
        ("Roads\nA B {'weight': 1}\n", "Line 1 is left out (title)"),
        ("from,to,cost,h\nA,B,2,5\n", "“h” is not used"),
        ("from,to,km,road\nA,B,2,High St\n", "These columns are not used: road."),
        ("from,to,km\nA,B,1\n\nTown,Height\nA,70\n", "height"),
        ("digraph { a -> b; a -> c [style=invis] }", "1 invisible edge was left out"),
        ('digraph { a -> b [label="about 4 ells"] }', "“label” is not the cost"),
        ("from,to,cost,toll\nA,B,2,5\n", "not used: toll."),
    ],
)
def test_a_note_says_how_the_columns_were_read(text, said):
    assert said in " ".join(map(str, read(text).notes))


@pytest.mark.parametrize("label", ["c=2", "up (2)", "go/2", "cost: 2"])
def test_a_number_within_a_label_is_offered_as_the_cost(label):
    text = f'digraph {{ a -> b [label="{label}"] }}'
    with pytest.raises(AmbiguousCost) as caught:
        read(text)
    assert edges(text, cost_attribute=caught.value.choices[0]) == "a -> b 2"


@pytest.mark.parametrize(
    "text",
    [
        "From,To,Cost\nS,G,5\n,,\nNode,Heuristic,\nS,4,\ng,0,\n",
        "Cost,To,From\n5,G,S\nh,note,State\n4,far,S\n0,,G\n",
        ",S,G,h\nS,,5,4\nG,,,0\n",
        r'digraph { a [label="S\nh=4"]; G [xlabel="h(G) = 0"]; a -> G [label=5] }',
    ],
)
def test_estimates_are_read_where_lecture_notes_put_them(text):
    assert edges(text) == "S -> G 5"
    assert read(text).graph.estimates == {"S": 4, "G": 0}


def test_directed_off_joins_an_edge_with_its_way_back():
    assert edges("A,B,2\nB,A,2\nB,A,3\n", directed=False) == "A -- B 2; B -- A 3"
    assert (
        solve("graph", text="G -> S 2", start="S", goal="G", directed="off").result()["cost"] == 2
    )


def test_aispace_brings_its_start_goal_and_estimates():
    node = "<NODE><NAME>{}</NAME><INDEX>{}</INDEX><XPOS>1</XPOS><YPOS>2</YPOS><TYPE>{}</TYPE>"
    node += "<HEURISTICVALUE>{}</HEURISTICVALUE></NODE>"
    nodes = node.format("S", 0, "START", 2.5) + node.format("G", 1, "GOAL", 0)
    edge = "<EDGE><STARTINDEX>0</STARTINDEX><ENDINDEX>1</ENDINDEX><COST>3</COST></EDGE>"
    graph = read(f"<SEARCH><GRAPH>{nodes}{edge}</GRAPH></SEARCH>").graph
    assert (graph.start, graph.goals, graph.estimates) == ("S", ["G"], {"S": 2.5, "G": 0})
    assert (graph.positions["S"], graph.find("1")) == ((1, -2), "G")
    assert from_document(to_document(graph)).find("1") == "G"


def test_degrees_are_drawn_true_to_shape_and_never_overestimate():
    places = {"a": (179.5, 59.75), "b": (-179.5, 59.75), "c": (179.5, 60.25)}
    world = networkx.Graph([("a", "b", {"km": 56}), ("a", "c", {"km": 56})])
    for name, (lon, lat) in places.items():
        world.nodes[name].update(lon=lon, lat=lat)
    graph = from_networkx(world)
    a, b, c = graph.positions.values()
    assert math.dist(a, b) == pytest.approx(math.dist(a, c))
    problem = GraphProblem(graph, "b", "c")
    assert (problem.heuristic_name, problem.soundness) == ("straight-line", Soundness(True, True))


def test_a_drawing_is_not_trusted_as_a_heuristic():
    graph = read('graph { a [pos="0,0"]; b [pos="90,0"]; a -- b }').graph
    assert GraphProblem(graph, "a", "b").heuristic_name == "zero"


NAMES = st.lists(
    st.sampled_from(
        [*'\\"%<>&=#;{}|.01 nN東', "&amp;", "->", "/*", "</b>", "charset=x", "n0", "node"]
    ),
    min_size=1,
    max_size=4,
).map("".join)
AMOUNTS = st.sampled_from(["0", "1", "1.234", "0.1234567890123456789012", "1e15"]).map(Decimal)


@st.composite
def graphs(draw):
    nodes = draw(st.lists(NAMES.filter(str.strip), min_size=1, max_size=5, unique=True))
    node, coordinate = st.sampled_from(nodes), st.floats(-80, 80).map(lambda x: round(x, 20))
    return Graph(
        nodes,
        draw(st.lists(st.builds(Edge, node, node, AMOUNTS, st.booleans()), max_size=8)),
        draw(st.dictionaries(node, AMOUNTS)),
        draw(st.dictionaries(node, st.tuples(coordinate, coordinate))),
        draw(st.none() | node),
        draw(st.lists(node, unique=True)),
    )


@settings(max_examples=150, deadline=None, derandomize=True, database=None)
@given(graphs())
def test_a_saved_graph_reads_back_the_same(graph):
    stored = from_document(json.loads(json.dumps(to_document(graph))))
    for again in (stored, read(write_dot(graph)).graph, read(write_json(graph)).graph):
        for part in ("nodes", "edges", "estimates", "positions", "start", "goals"):
            assert getattr(again, part) == getattr(graph, part)
    typed = read(write_typed(graph)).graph
    assert sorted(typed.nodes) == sorted(graph.nodes)
    for part in ("edges", "estimates", "positions", "start", "goals"):
        assert getattr(typed, part) == getattr(graph, part)


def test_networkx_reads_a_saved_mixed_graph():
    saved = json.loads(write_json(read_typed("A -- B 2\nB -> C 0.5")))
    found = networkx.node_link_graph(saved, edges="edges").edges(data="weight")
    assert sorted(found) == [("A", "B", 2), ("B", "A", 2), ("B", "C", 0.5)]


def test_a_networkx_graph_keeps_its_nodes_and_their_order():
    given = networkx.Graph()
    given.add_nodes_from([1, "1", (0, 0)])
    given.add_weighted_edges_from([("1", (0, 0), 0.1), (1, (0, 0), 2)])
    problem = GraphProblem(from_networkx(given), "1", "(0, 0)")
    assert problem.moves("(0, 0)") == [("'1'", 10), ("1", 200)]


def test_a_stored_graph_is_searched(tmp_path):
    store = Store(tmp_path)
    key = store.save("graph", to_document(read_typed("G -> S 0.3\nstart = S\ngoal = G")))
    with store.in_use():
        assert solve("graph", stored=key, directed="off").result()["cost"] == 0.3


def test_the_command_line_says_what_it_read_and_what_is_missing(tmp_path):
    (file := tmp_path / "roads.csv").write_text("from,to,km\nA,B,3\n")
    command = ["solve", "graph", "--file", str(file), "--start", "A"]
    result = CliRunner().invoke(main, command)
    assert result.exit_code == 2
    assert "--goal: Edge list: 2 nodes" in result.stderr
    assert "has no goal" in result.stderr
    result = CliRunner().invoke(main, [*command, "--goal", "B"])
    assert result.stdout.startswith("Edge list: 2 nodes and 1 one-way edge. The cost is “km”.")


def test_an_entity_too_long_to_be_a_character_is_no_crash():
    data = f'digraph {{ a [label="&#{"9" * 5000};"]; a -> b }}'.encode()
    assert read_graph_file(data, "long.dot").graph.nodes == ["a", "b"]


@pytest.mark.parametrize("value", ["1", "11"])
def test_an_attribute_called_arrows_is_not_yeds_arrowheads(value):
    edge = f'<edge source="a" target="b" arrows="{value}"/>'
    graph = f'<graph edgedefault="directed"><node id="a"/><node id="b"/>{edge}</graph>'
    reading = read_graph_file(f"<graphml>{graph}</graphml>".encode(), "roads.graphml")
    assert [edge.two_way for edge in reading.graph.edges] == [False]
