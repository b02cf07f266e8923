"""The words under the river, in an exported picture, keep to their bank, or to the water."""

import pytest

SIGNS = """() => [...document.querySelectorAll("[y='228'], [y='248']")].map((text) => {
    const box = text.getBBox();
    return [box.x, box.x + box.width, parseFloat(getComputedStyle(text).fontSize)];
})"""
LEFT_BANK, WATER, RIGHT_BANK = (0, 262), (262, 518), (518, 780)


@pytest.mark.parametrize("language", ["en", "ja"])
@pytest.mark.parametrize(
    "query",
    [
        "couples=12&boat=4&symmetry=off",
        "couples=12&boat=4&variant=missionaries&start=6,6,L",
        "couples=10000&boat=4&variant=missionaries",
        "couples=10000&boat=4&variant=missionaries&start=0,0,R",
        "variant=wolf",
    ],
)
def test_the_longest_signs_fit(page, query, language):
    exported = page.request.get(f"/river/export?format=svg&{query}&max_steps=1&lang={language}")
    page.set_content(exported.text())
    signs = page.evaluate(SIGNS)
    places = LEFT_BANK, WATER, WATER, RIGHT_BANK
    for (start, end, size), (low, high) in zip(signs, places, strict=True):
        assert start == end or low <= start < end <= high
        assert size >= 13
