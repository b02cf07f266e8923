import base64
import io

import numpy as np
from PIL import Image

from searchscope.scenes.raster import CLEAR, EXPANDED, FRONTIER, PATH

VAST = {"example": "random", "size": 200, "walls": 0, "algorithm": "bfs", "moves": 4}


def test_a_small_grid_has_g_h_and_f_in_its_cells(visit):
    inside = visit("/grid", text="S2./..G", moves=4, step=1)["board"].inside
    [cell] = [e for e in inside if e.attributes.get("data-state") == "1,0"]
    assert [e.text for e in cell.inside if e.tag == "text"] == ["g 2", "h 2", "f 4", "2"]
    assert "frontier" in cell.attributes["class"]


def test_a_vast_grid_is_a_raster_under_a_backdrop(visit, client):
    inside = visit("/grid", **VAST, max_steps=3, step=3)["board"].inside
    overlay, backdrop = (e.attributes["href"] for e in inside if e.tag == "image")
    roles = np.array(Image.open(io.BytesIO(base64.b64decode(overlay.split(",")[1]))))
    assert roles[:3, :3].tolist() == [
        [PATH, EXPANDED, FRONTIER],
        [PATH, FRONTIER, CLEAR],
        [FRONTIER, CLEAR, CLEAR],
    ]
    assert Image.open(io.BytesIO(client.get(backdrop).data)).size == (200, 200)


def test_a_frame_does_not_grow_with_the_map(client):
    small = client.get("/grid?step=9")
    vast = client.get("/grid?example=random&size=512&moves=4&step=end")
    assert "proven cheapest" in vast.text
    assert len(vast.data) < 3 * len(small.data)


def test_a_comparison_has_no_brushes(visit):
    assert not visit("/grid/compare", vs_algorithm="bfs").having("id", "brushes")


def test_the_text_marks_the_start_and_goal(client):
    assert client.get("/grid/text?text=S.3/.%23G&start=0,1").text == "..3\nS#G"


def test_each_side_of_a_comparison_has_its_own_backdrop(visit, client):
    page = visit("/grid/compare", example="random", size=200, seed=1, vs_seed=2)
    first, second = (client.get(e.attributes["href"]).data for e in page.having("class", "terrain"))
    assert first != second
