"""Checking a table of domains, against tables that are worked out here with plain sets."""

import random
from itertools import combinations, product

import pytest

from solver import InputError
from solver.constraints.network import Variable
from solver.constraints.teaching.answers import join_boxes
from solver.constraints.teaching.cells import read_domain
from solver.constraints.teaching.check import check_table
from solver.constraints.writing import Writer
from solver.family import prepare
from solver.formats.typed import Mistake

COLOURS, DIGITS = ("red", "green", "blue"), (1, 2, 3, 4)
# A=1 leaves B and C only 2, so B=2 empties C. Then the search goes back to A.
TRAP = "A: 1 3\nB C: 1 2\nalldiff(A, B, C)"
TRAPPED = "A=1|1|2|2 / B=2|1|2|- / A=3|3|12|12 / B=1|3|1|2 / C=2|3|1|2"


def check(table, rows=12, **options):
    return check_table(prepare("csp", options), table, rows)


def by_hand(domains, tests, inference, dice):
    """Each assignment with its domains. Arcs are revised in a random order, up to a wipe-out."""

    def narrow(domains, arcs, repeat):
        domains, changed = dict(domains), True
        while changed:
            changed = False
            for x, y in dice.sample(arcs, len(arcs)):
                kept = {a for a in domains[x] if any(tests[x, y](a, b) for b in domains[y])}
                changed |= repeat and kept != domains[x]
                domains[x] = kept
                if not kept:
                    return domains
        return domains

    def search(domains, free):
        if not free:
            return True
        name, *rest = free
        for value in sorted(domains[name]):
            arcs = [(x, y) for x, y in tests if x in rest and (inference == "mac" or y == name)]
            after = narrow({**domains, name: {value}}, arcs, inference == "mac")
            rows.append((f"{name}={value}", after))
            if all(after.values()) and search(after, rest):
                return True
        return False

    rows = [("start", narrow(domains, [*tests], True) if inference == "mac" else domains)]
    if all(rows[0][1].values()):
        search(rows[0][1], [*domains])
    return rows


def typed(rows):
    cells = ([label, *(" ".join(map(str, d)) or "-" for d in row.values())] for label, row in rows)
    return "\n".join(map("|".join, cells))


@pytest.mark.parametrize("inference", ["forward", "mac"])
def test_a_table_worked_by_hand_is_right_and_any_one_change_is_found(inference):
    signs = {"!=": int.__ne__, "<": int.__lt__, ">": int.__gt__}
    dead_ends = 0
    for dice in map(random.Random, range(60)):
        tests, lines = {}, ["A B C D: 1..3"]
        for x, y in dice.sample([*combinations("ABCD", 2)], dice.randint(3, 6)):
            sign = dice.choice(["!=", "!=", "!=", "!=", "<", ">"])
            tests[x, y], tests[y, x] = signs[sign], lambda a, b, test=signs[sign]: test(b, a)
            lines.append(f"{x} {sign} {y}")
        rows = by_hand({name: {1, 2, 3} for name in "ABCD"}, tests, inference, dice)[:13]
        options = {"text": "\n".join(lines), "inference": inference}
        assert check(typed(rows), **options).correct, options
        dead_ends += sum(not all(row.values()) for _, row in rows)
        for number, (label, row) in enumerate(rows):
            name, value = dice.choice("ABCD"), dice.randint(1, 3)
            changed = {**row, name: row[name] ^ {value}}
            found = check(typed([*rows[:number], (label, changed)]), **options).result()
            if all(row.values()):
                assert found["first_difference"] == {"row": number, "variable": name}
    assert dead_ends > 20


@pytest.mark.parametrize(
    ("values", "texts", "meant"),
    [
        (COLOURS, ["RB", "r b", "red, blue", "{R,B}", "ＲＢ", "BR", "blue、red"], ["red", "blue"]),
        (COLOURS, ["∅", "-", "{}", "none", "なし", "－", "Ø"], []),
        (DIGITS, ["123", "1..3", "1-3", "{1, 2, 3}", "１〜３", "1 to 3", "1,...,3"], [1, 2, 3]),
        (tuple(range(1, 13)), ["12"], [12]),
        (tuple(range(1, 13)), ["1 2", "1..2"], [1, 2]),
        ((-2, -1, 0, 1), ["−2..0", "-2 -1 0"], [-2, -1, 0]),
        (("x", "y"), ["x", "X"], ["x"]),
        (("赤", "緑", "青"), ["赤青", "赤・青"], ["赤", "青"]),
    ],
)
def test_a_domain_is_read_as_people_write_it(values, texts, meant):
    variable = Variable("V", values)
    for text in texts:
        assert variable.spell(read_domain(variable, text)) == meant, text


@pytest.mark.parametrize(
    ("values", "text", "told"),
    [
        (("blue", "black"), "B", "could be blue or black"),
        (tuple(range(1, 13)), "123", "may or may not have 12"),
        ((-3, 1, 2, 3), "1-3", "could be 1..3 or {1, -3}"),
        (COLOURS, "RY", "not among the values of V"),
        (DIGITS, "1..9", "not among"),
        (DIGITS, "4..1", "not among"),
        (DIGITS, "11", "not among"),
    ],
)
def test_an_unclear_domain_is_refused(values, text, told):
    with pytest.raises(Mistake) as refusal:
        read_domain(Variable("V", values), text)
    assert told in str(refusal.value.why)


@pytest.mark.parametrize("values", ["red green blue", "0..7", "-3..3", "7..13", "ab ac x X 1"])
def test_whatever_the_explorer_writes_is_read_back(values):
    network = prepare("csp", {"text": f"V: {values}"}).network
    [variable], writer = network.variables, Writer(network)
    for domain in range(variable.domain + 1):
        assert read_domain(variable, writer.domain(0, domain)) == domain


@pytest.mark.parametrize(
    "table",
    [
        TRAPPED,
        "A\tB\tC\nstart\t13\t12\t12\n" + TRAPPED.replace("|", "\t"),
        "A=1: 1 2 2\nB=2: 1 2 ∅\nA=3: 3 {1, 2} 12\nb = 1 3 1 2\nC=2",
        "A=1, B: 2, C: 2 / B=2; C: - / A=3, B={1,2}, C: 1 2 / B=1 C:2 / C=2",
        "1|2|2 / 1|2|- / 3|12|12 / 3|1|2 / 3|1|2",
        "A|1|2|2 / B 2|||- / A←3||12|12 / Ｂ＝１|||2 / C:2|〃|〃|",
        join_boxes([["A=1", "", "2", "2"], ["B=2", "", "", "-"], ["A=3", "", "1/2", "1|2"]])
        + "/B=1|||2/C=2|||/|||",
    ],
)
def test_a_table_is_read_as_people_write_it(table):
    assert check(table, text=TRAP, inference="forward").correct


@pytest.mark.parametrize(
    ("table", "place", "told"),
    [
        ("A=1|1|12|2", (1, "B"), "1 must go. With A=1, B=1 breaks A != B."),
        ("A=1|1|2|", (1, "C"), "A blank box repeats the row above."),
        ("A=1|13|2|2", (1, "A"), "A=1 is assigned here"),
        ("A=1|1|-|2", (1, "B"), "Nothing removes 2."),
        ("A=1|1|2|2/B=2|1|2|2", (2, "C"), "With B=2, C=2 breaks B != C."),
        ("A=1|1|2|2/B=1|1|1|2", (2, None), "With A=1, B=1 breaks A != B."),
        ("A=1|1|2|2/B=2|1|2|-/C=1|||", (3, None), "goes back to A"),
        ("A=3|3|12|12", (1, None), "in the order listed"),
        ("B=1|3|1|2", (1, None), "in the order of the columns"),
        (TRAPPED + "/C=1|||", (6, None), "The search is over"),
    ],
)
def test_the_first_wrong_cell_is_named_with_its_cause(table, place, told):
    found = check(table, text=TRAP, inference="forward").result()
    assert tuple(found["first_difference"].values()) == place and told in found["reason"]


def test_values_that_were_not_restored_are_recognised():
    found = check("A=1|1|2|2 / B=2|1|2|- / A=3|3|2|2", text=TRAP, inference="forward").result()
    assert found["slip"] == "not-restored" and "1 must come back" in found["reason"]
    assert found["step"] == 4 and found["right_rows"] == [1, 2]


@pytest.mark.parametrize(
    ("table", "asked", "done"),
    [
        (TRAPPED, {"inference": "mac"}, {"inference": "forward"}),
        ("A=1|1|2|- / A=3|3|12|12", {"inference": "forward"}, {"inference": "mac"}),
        ("A=3|3|12|12 / B=1|3|1|2", {"inference": "forward"}, {"values": "lcv"}),
    ],
)
def test_the_rule_that_a_student_followed_is_named(table, asked, done):
    found = check(table, text=TRAP, **asked).result()
    assert found["matches"] == [{"options": done}] and not found["partial"]


def test_a_rule_is_named_even_if_a_later_row_is_wrong_under_it_too():
    found = check("WA=R, NT: GB, SA: GB / NT=G, Q: RB, SA: B / T=B", inference="forward").result()
    assert found["matches"] == [{"options": {"variables": "mrv"}}] and found["partial"]


def test_a_long_search_is_checked_as_far_as_its_rows():
    options = {"example": "queens", "size": 30}
    assert "first 2 assignments" in str(check("Q1=1 / Q2=3", rows=2, **options).reason)
    assert check("Q1=1 / Q2=3", rows=3, **options).is_unfinished
    assert check("Q1=1 / Q2=3 / Q3=4", rows=2, **options).first.row == 3


def test_ac3_is_checked_by_the_domains_that_it_leaves():
    options = {"example": "chain", "algorithm": "ac3"}
    for table in ("12|23|34", "12 23 34", "A={1,2}, B={2,3}, C={3,4}", "A: 1 2\nB: 2 3\nC: 3 4"):
        assert check(table, **options).correct
    one_pass = check("123|23|34", **options).result()
    assert one_pass["slip"] == "not-revised-again" and "no support in A < B" in one_pass["reason"]
    assert "Nothing removes 2" in str(check("1|23|34", **options).reason)


def test_a_wipe_out_excuses_only_the_domains_that_it_can_reach():
    options = {"text": "A B C: 1 2\nA < B\nB < A", "algorithm": "ac3"}
    verdicts = {
        cells: check("|".join(cells), **options).correct for cells in product("-1", repeat=3)
    }
    assert not any(verdicts.values())
    assert check("-|12|12", **options).correct and check("12|-|12", **options).correct
    assert not check("12|12|12", **options).correct


@pytest.mark.parametrize(
    ("table", "options", "told"),
    [
        ("", {}, "at least one row"),
        ("WA=red|R|R", {}, "each of the 7 variables, but has 2"),
        ("WA=red, ZZ: R", {}, "no variable “ZZ”"),
        ("WA=red, NT: R, NT: G", {}, "NT is listed twice"),
        ("WA=RG", {}, "Row 1: Write one variable and one value"),
        ("WA=red, NT: pink", {}, "Row 1, column NT: “pink”"),
        ("||||||| / WA=red", {}, "Row 1: It is blank"),
        ("WA=red/" * 31, {}, "up to 30"),
        ("1|2|3 / 1|2|3", {"example": "chain", "algorithm": "ac3"}, "give one row"),
        ("WA=red", {"algorithm": "min-conflicts"}, "moves at random"),
        ("WA=red", {"max_steps": 2}, "Raise the limit"),
    ],
)
def test_bad_input_is_refused_with_its_cause(table, options, told):
    with pytest.raises(InputError, match=told):
        check(table, **options)
