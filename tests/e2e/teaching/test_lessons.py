import re

import pytest
from playwright.sync_api import expect

from searchscope.web.routes.lessons import COURSE


@pytest.mark.both
def test_a_student_takes_a_stop_and_moves_on(app_root, page):
    page.goto("/lessons")
    page.get_by_role("link", name="Queue against stack").click()
    live = page.get_by_title("Live page").content_frame
    expect(live.get_by_text("Step 2 of 9")).to_be_visible()
    page.wait_for_load_state()
    answer = page.get_by_text("has waited longest")
    expect(answer).to_be_hidden()
    page.get_by_text("Answer", exact=True).press("Enter")
    expect(answer).to_be_visible()
    page.keyboard.press("ArrowRight")
    expect(live.get_by_role("status")).to_contain_text("Expanded E")

    live.get_by_role("combobox", name="Algorithm", exact=True).select_option("dfs")
    expect(live.get_by_text(re.compile(r"^Step \d+ of 11$"))).to_be_visible()
    expect(answer).to_be_visible()
    expect(page).to_have_url(f"{app_root}/lessons/queue-and-stack")

    page.get_by_role("link", name="Next stop").click()
    expect(page).to_have_url(f"{app_root}/lessons/queue-and-stack?stop=2")
    expect(live.get_by_role("status")).to_contain_text("top of the stack")
    page.get_by_role("link", name="Previous stop").click()
    expect(live.get_by_text("Step 2 of 9")).to_be_visible()


# Swaps each stop's band into one page, which is far quicker than loading them all.
HEIGHTS = """async (address) => {
  const heights = {};
  while (address) {
    const stop = new DOMParser().parseFromString(await (await fetch(address)).text(), "text/html");
    stop.querySelector(".lesson-question details").open = true;
    document.querySelector(".lesson-band").replaceWith(stop.querySelector(".lesson-band"));
    heights[address] = document.documentElement.scrollHeight;
    address = document.querySelector(".lesson-place .primary")?.getAttribute("href");
  }
  return heights;
}"""


@pytest.mark.parametrize("tongue", ["en", "ja"])
def test_every_stop_fits_the_screen_with_its_answer_open(page, tongue):
    page.goto(f"/lessons/{COURSE[0]}?lang={tongue}")
    heights = page.evaluate(HEIGHTS, f"/lessons/{COURSE[0]}")
    assert len(heights) >= 3 * len(COURSE)
    assert not {address: height for address, height in heights.items() if height > 768}
