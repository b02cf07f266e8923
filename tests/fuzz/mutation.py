"""Valid samples, and ways to spoil them."""

import os
import re

from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

EFFORT = int(os.environ.get("FUZZ", "1"))
"""`make fuzz` multiplies the number of tries, and draws new ones each time."""

NUMBERS = [
    *["0", "1", "2", "-1", "-0", "0.0", "1e99", "-1e99", "1e-99", "1e999", "1e9999999999", "1e15"],
    *["1e-15", "nan", "inf", "NaN", "-Infinity", "1_0", "0x10", "1,5", "1,000", "+", ".", "1/0"],
    *["9" * 19, "9" * 40, "9" * 400, "9" * 5000, "0" * 5000, "0." + "0" * 39 + "1"],
    *["²", "①", "٣", "３", "½", "〇", "𝟗", "፩", "1e" + "9" * 30],
]
ODDITIES = [
    *NUMBERS,
    *"\0\t\n\r\x0b\x0c\x1c\x7f\x85\u2028\u202e\ufeff\uffff\u3000\u0301\ud800\udcff İßﷺ😀",
    *"\"'\\#:;,=()[]{}<>&%|*-“→",
    *["", "null", "true", "[]", "{}", '""', "[[1]]", '{"a":1}', '"\\ud800"', '"\\u0000"', "end"],
    *["&#0;", "&#xD800;", "&#55296;", "&#99999999999;", "{0}", "{n}", "%s", "**", "->", "--"],
    *["[" * 3000, "{" * 3000, "(" * 3000, "<a>" * 3000, "a [ " * 2000, "> " * 400, "x" * 999],
    *["[" * 400 + "]" * 400, " " * 999, "../..", "__class__", "//[", "http://[", "\r\nA: b"],
]
_PIECE = re.compile(r'"\w*"|-?[\d.]+|\w+|\s+|.', re.DOTALL)

GRAPHS = {
    "a.txt": 'S -> A 1 # way\nA -- "Old Town" 2.5\nB: A G\nA -> G\nh(A) = 3\nstart = S\ngoal = G B',
    "placed.txt": "S -- G 2\nS -> A\npos(S) = 0 0\npos(G) = 3 4\nstart = S\ngoal = G",
    "a.csv": 'source,target,weight,directed\nS,A,1.5,true\nA,"G, x",2,false\n',
    "b.csv": "from;to;km\nS;A;1,5\nA;G;2\n",
    "matrix.csv": ",S,A,G\nS,0,1,inf\nA,1,0,2\nG,-,2,0\n",
    "h.csv": ",S,G,h\nS,,x,1\nG,,,0\nTotal,0,1\n",
    "two.csv": "2 1\nS G 2\n\nnode h\nS 1\nG 0\n",
    "bare.tsv": "0\t1\t0\n1\t0\t2\n0\t2\t0\n",
    "a.edgelist": "0 1 {'weight': 3}\n1 2 {}\n",
    "a.gr": "c roads\np sp 3 2\nn 1 s\nn 3 t\nv 1 0 0\nv 2 1 1\nv 3 2 0\na 1 2 4\ne 2 3 5\n",
    "a.dot": 'digraph g { node [h=1]; S [pos="0,1!" label="s"]; S:n -> {A B} -> G [label=2];'
    ' subgraph c { edge [dir=both] A -> B [label=<<b>3</b>>] } /* c */ "a" + "b" }',
    "a.gml": 'graph [ directed 1 node [ id 0 label "S" graphics [ x 1.0 y 2 ] ] '
    'node [ id 1 label "G&#233;" h 0 ] edge [ source 0 target 1 value 2.5 ] ]',
    "a.json": '{"directed": true, "graph": {"start": "S", "goal": [1]}, "nodes": [{"id": "S", '
    '"x": 1, "y": 2, "h": 1}, {"id": 1, "pos": [3, 4]}], '
    '"links": [{"source": "S", "target": 1, "weight": 2.5}]}',
    "earth.json": '{"nodes": [{"id": 0, "lat": 35.1, "lon": 139}, {"id": 1, "lat": 35.2, '
    '"lon": 139.1}], "edges": [{"source": 0, "target": 1, "length": 9000}]}',
    "a.graphml": '<?xml version="1.0" encoding="UTF-8"?><graphml><key id="w" for="edge" '
    'attr.name="weight" attr.type="double"><default>1</default></key><key id="x" for="node" '
    'attr.name="x"/><key id="y" for="node" attr.name="y"/><graph edgedefault="directed">'
    '<node id="S"><data key="x">1</data><data key="y">2</data></node><node id="G"/>'
    '<edge source="S" target="G"><data key="w">2</data></edge></graph></graphml>',
    "a.xml": "<search><node><name>S</name><index>0</index><type>Start</type><xpos>1</xpos>"
    "<ypos>2</ypos><heuristicvalue>1</heuristicvalue></node><node><name>G</name><index>1</index>"
    "</node><edge><startindex>0</startindex><endindex>1</endindex><cost>2</cost></edge></search>",
    "places.csv": "# places\nid,x,y\nS,1,2\nG,3,4\n# roads\nSource,Target,Type\nS,G,Undirected\n",
    "ended.txt": "S A 4\nA G 3\nEND OF INPUT\n",
    "minus.csv": "town,S,G\nS,0,4\nG,-1,0\n",
    "costs.json": '{"graph": {"S": {"A": 4}, "A": [["G", 2]], "G": [{"to": "S", "cost": 1}]}, '
    '"h": {"S": 3}, "start": "S", "goals": ["G"], "positions": {"S": [0, 1]}}',
    "a.py": "import math\nroads = UndirectedGraph(dict(S=dict(A=1.5, G=math.inf), A={('G', 2)}))\n"
    "h = {'S': -0, 'A': 1}\ngoal = 'G'\n\ndef f(x):\n    return roads[x]\n",
    "rows.py": "names = ['S', 'G']\nmatrix = [[0, 2], [-1, 0]]\ndirected = True",
    "list.json": '[["S", "A", 1], {"from": "A", "to": "G", "km": 2}]',
    "a.mmd": '---\ntitle: a\n---\nflowchart LR\n%% c\nS(("S h=3")) -->|4| A & B\n'
    "subgraph one\nA -- 2 --- G[G#35;]; B -.-> G\nend\nG ~~~ S\nstyle S fill:#f00",
    "gephi.gml": "graph\n[\n Creator Gephi\n node\n [\n  id Old Town\n ]\n edge\n [\n"
    "  source Old Town\n  target Old Town\n  value 4.0\n  directed 0\n ]\n]",
    "online.graphml": '<graphml><graph uidGraph="2"><node positionX="4" positionY="5" id="0" '
    'mainText="S"/><edge source="0" target="0" isDirect="true" weight="2"/></graph></graphml>',
}
ESTIMATES = [
    "City,h\nS,4.5\nOld Town,3\n",
    "h(S) = 4\nA: 3\n",
    "node S A G\nh 4 3 0\n",
    "h = {'S': 4, 'G': 0}",
]
GRIDS = ["S.#.\n.9#.\n...G", "0,1,0\n0,0,0", "type octile\nheight 2\nwidth 3\nmap\n.@.\n..T"]
BOARDS = ["152483760", "1 2 3\n4 _ 5", "[[1, 2], [0, 3]]", "1,2,3,4,5,6,7,8,9,10,0,11"]
SUDOKUS = [
    "..3.2.6..9..3.5..1..18.64....81.29..7.......8..67.82....26.95..8..2.3..9..5.1.3..",
    "Grid 01\n" + "0 0 0 | 0 0 0 | 0 0 0\n" * 8 + "---+---\n1,2,3,,,,7,8,9",
]
FILES = {
    "grid": [GRIDS[0], GRIDS[2], "3 6\n####B#\n#    #\nA  ###\n", "%%%%%\n%P o%\n% %.%\n%%%%%\n"],
    "puzzle": [
        "# week 2\n3\n4 1 2\n7 0 3\n8 5 6\n",
        "start = [[1, 3, 4], [8, 6, 2], [7, None, 5]]\nGoal:\n1|2|3\n8| |4\n7|6|5",
        "1\t152483760\n2\t867254301\n3\t123456708\n",
    ],
    "sudoku": [
        f"quiz,rating\n{SUDOKUS[0]},2\n{SUDOKUS[0]},3\n",
        "".join(f"Grid {n}\n" + re.sub("(.{9})", "\\1\n", SUDOKUS[0]) for n in (1, 2)),
        "9\n" + re.sub("(.{18})", "\\1\n", " ".join(SUDOKUS[0])),
    ],
}
ORDERS = {
    "graph": ["Arad, Sibiu → Rimnicu Vilcea", "1. Arad (366) 2) Sibiu ③ Fagaras"],
    "puzzle": ["152483760 152480763", "(1,5,2,4,8,3,7,6,0)"],
    "river": ["3,3,L 3,1,R", "(3, 3, L) then (2,2,R)"],
    "grid": ["(0,0) (1, 1)", "0,0; 1,0"],
    "sudoku": ["givens r1c1=4 +2", SUDOKUS[0]],
    "knight": ["a1 b3 c5", "a1-b3"],
}
CLASSES = [
    'Name,Version,Algorithm,Order,Path,Cost\nAn,1,bfs,S A B,"S, A, G",7\nBo,v2,A*,S,S G,1.5\n',
    "氏名;版;BFS order;UCS cost\n青;第1版;S→A;3\n",
]
LESSON = (
    "---\na: 1\n---\n# Title\n\n## Stop\n\n/graph?algorithm=bfs&step=4\n\n### Why?\n\n"
    "**See** [this](http://localhost:8000/puzzle/compare?vs_start=1230) and [that](/lessons/a).\n"
    "\n##Next\n\n> - <http://example.org/river/play?played=H1>\n"
)


def spoil(random, text):
    """The text, with a few of its pieces replaced, repeated, moved or lost."""
    pieces = _PIECE.findall(text) or [""]
    for _ in range(random.choice((1, 1, 1, 2, 2, 4))):
        at = random.randrange(len(pieces))
        numeric = [n for n, piece in enumerate(pieces) if piece[-1:].isdigit()]
        match random.randrange(10):
            case 0 | 1 | 2 if numeric:
                pieces[random.choice(numeric)] = random.choice(NUMBERS)
            case 3:
                pieces[at] += random.choice(ODDITIES)
            case 4:
                pieces[at] = random.choice(pieces)
            case 5:
                pieces[at : at + random.randint(1, 12)] = [""]
            case 6:
                pieces[at:at] = pieces[at : at + random.randint(1, 12)] * random.choice((1, 2, 40))
            case 7:
                pieces[at] = chr(random.randrange(random.choice((0x80, 0x3100, 0x110000))))
            case _:
                pieces[at] = random.choice(ODDITIES)
    return "".join(pieces)


def raw(text):
    return text.encode(errors="surrogatepass")


def fuzzed(tries):
    """Calls a test with one `random` after another. Hypothesis prints the seed that fails."""
    chosen = settings(
        max_examples=tries * EFFORT,
        derandomize=EFFORT == 1,
        database=None,
        deadline=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    return lambda test: chosen(given(random=st.randoms(use_true_random=True))(test))
