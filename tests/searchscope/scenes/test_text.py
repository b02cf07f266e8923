from itertools import pairwise

import pytest

from searchscope.explorer.host import Host
from searchscope.scenes.text import shorten, shorten_apart, text_width
from solver import solve

SIZE = 14
GROUPS = {
    "street ids": [f"{4_211_000_777 + n * 10_000}" for n in range(40)],
    "alike at both ends": [f"North Road junction {n} by the old station" for n in range(30)],
    "two differences": [f"{'x' * 30}{a}{'y' * 30}{b}{'z' * 30}" for a in "ab" for b in "cd"],
    "Japanese": [f"東京都千代田区丸の内{n}丁目の大きな交差点の北側" for n in range(12)],
    "very long": ["a" * 500 + str(n) + "b" * 500 for n in range(3)],
}


def test_a_text_that_fits_is_not_cut():
    assert shorten("Rimnicu Vilcea", SIZE, text_width("Rimnicu Vilcea", SIZE)) == "Rimnicu Vilcea"
    rooms = dict.fromkeys(GROUPS["street ids"], 100)
    assert shorten_apart(rooms, SIZE) == {text: text for text in rooms}


@pytest.mark.parametrize("room", [55, 80, 140])
@pytest.mark.parametrize("group", GROUPS)
def test_cut_texts_fit_and_differ(group, room):
    cuts = shorten_apart(dict.fromkeys(GROUPS[group], room), SIZE)
    assert len(set(cuts.values())) == len(GROUPS[group])
    assert max(text_width(cut, SIZE) for cut in cuts.values()) <= room


def test_a_cut_keeps_the_part_that_differs():
    cuts = shorten_apart(dict.fromkeys(GROUPS["alike at both ends"], 140), SIZE)
    assert all(f" {n} " in cut for n, cut in enumerate(cuts.values()))


@pytest.mark.parametrize(("count", "whole"), [(3, True), (24, False)])
def test_a_diagram_cuts_long_names_only_when_it_is_crowded(count, whole):
    names = GROUPS["alike at both ends"][:count]
    lines = [f'"{a}" -- "{b}"' for a, b in pairwise(names)]
    lines += [f'pos("{name}") = {n % 5} {n // 5 + n % 2}' for n, name in enumerate(names)]
    run = solve("graph", text="\n".join(lines), start=names[0], goal=names[-1])
    texts = [spot.text for spot in Host().scene(run.problem).diagram.spots]
    assert len(set(texts)) == count
    assert (texts == names) == whole
