"""A search that is too long to record."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.both


def test_a_long_search_is_summarised_and_its_solution_replayed(page, ui):
    page.goto("/puzzle?start=0,11,10,9/8,7,6,5/4,3,1,2&algorithm=idastar&heuristic=patterns")
    ui.expect_step(0, 1000, timeout=30_000)
    ui.press("Last")
    expect(ui.status).to_contain_text("Too long to record")
    expect(ui.status).to_contain_text("proven cheapest")
    expect(page.get_by_role("table", name="Rounds").get_by_role("cell").nth(1)).to_have_text("43")
    ui.press("Replay the solution")
    ui.expect_step(0, word="Move")
