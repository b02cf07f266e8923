import pytest

from searchscope.web.routes.lessons import COURSE
from solver import GraphProblem, SimpleGame, SimpleProblem
from solver.family import family_of, family_of_class

ADDRESS = "http://127.0.0.1:8000/graph?example=detour&step=2"
PAGE = "/graph?example=detour&step=2"
LESSON = f"""# Café

For week one.

## Look

Read *this*.

{ADDRESS}

### Why?

Because.
"""


@pytest.fixture
def read(make_app, parse, tmp_path):
    """Saves a teacher's lesson, and gives a page of the server that offers it."""
    client = make_app(LESSONS=tmp_path).test_client()

    def save_and_get(content, path="/lessons/own", file="own.md"):
        (tmp_path / file).write_bytes(content.encode() if isinstance(content, str) else content)
        response = client.get(path)
        assert response.status_code == 200
        return parse(response.text)

    return save_and_get


def mistakes(page):
    return [element.text for element in page.having("class", "error")]


def live(page):
    return page["lesson-live"].attributes["src"]


def words(page, part):
    return " ".join(page.having("class", f"lesson-{part}")[0].text.split())


@pytest.mark.parametrize(
    "tongue, title", [("en", "Queue against stack"), ("ja", "キューとスタック")]
)
def test_the_built_in_lessons_are_listed_without_mistakes(visit, tongue, title):
    page = visit("/lessons", headers={"Accept-Language": tongue})
    headings = [e.text for e in page["main"].inside if e.tag == "h2"]
    assert (headings[0], len(headings), mistakes(page)) == (title, len(COURSE), [])


def test_a_stop_has_its_own_address(visit):
    assert live(visit("/lessons/symmetry", stop=3)).startswith("/river/symmetry?")
    assert "Stop 4 of 4" in visit("/lessons/symmetry", stop=9)["main"].text
    visit("/lessons/symmetry", 400, stop="last")
    visit("/lessons/nothing", 404)


@pytest.mark.parametrize(
    "saved",
    [
        LESSON,
        LESSON.replace("\n", "\r\n").encode("utf-8-sig"),
        LESSON.replace("\n", "\r").encode("utf-16"),
        LESSON.replace("\n\n", "\n"),
        LESSON.replace("\n", "  \n"),
        LESSON.replace("# ", "#"),
        LESSON.replace("# ", "#\u3000").replace("#", "＃"),
        "---\ntitle: Notes\n---\n" + LESSON,
        LESSON.replace(ADDRESS, "    " + ADDRESS),
        LESSON.replace(ADDRESS, PAGE),
        LESSON.replace("http://127.0.0.1", "localhost"),
        LESSON.replace("http://127.0.0.1:8000", "https://school.example"),
        LESSON.replace("step=2", "lang=ja&step=2&theme=dark"),
    ],
)
def test_a_lesson_as_people_save_it(read, saved):
    page = read(saved)
    assert (live(page), mistakes(page)) == (PAGE, [])
    assert words(page, "place").startswith("Café Stop 1 of 1")
    assert words(page, "text") == "Look Read this."
    assert words(page, "question") == "Why? AnswerBecause."


@pytest.mark.parametrize(
    "link", ["[see]({})", "<{}>", "Open {}.", "({})", "まず{}を開きます。", "[see][1]\n\n[1]: {}"]
)
def test_a_link_in_a_sentence_serves_too(read, link):
    assert live(read(LESSON.replace(ADDRESS, link.format(ADDRESS)))) == PAGE


def test_an_address_keeps_what_markdown_would_read(read):
    address = "/graph?text=_a_+-%3E+*b*%0Ah(_a_)+%3D+1%0Astart+%3D+_a_%0Agoal+%3D+*b*"
    page = read(LESSON.replace(ADDRESS, address))
    assert (live(page), mistakes(page)) == (address, [])


def test_other_links_open_below_or_in_another_tab(read):
    links = "[more](http://localhost:1/river) [book](https://school.example/book)"
    page = read(LESSON.replace("*this*", links))
    assert live(page) == PAGE
    assert page.having("href", "/river")[-1].attributes["target"] == "live"
    assert page.having("href", "https://school.example/book")[0].attributes["target"] == "_blank"


@pytest.mark.parametrize(
    "address", ["https://news.example/sudoku", "https://u.example/graph?week=1"]
)
def test_another_site_may_have_a_path_like_ours(read, address):
    page = read(LESSON.replace("*this*", f"[there]({address})"))
    assert (page.having("href", address)[0].attributes["target"], mistakes(page)) == ("_blank", [])


def test_html_stays_text(read):
    page = read(LESSON.replace("*this*", "<button>x</button>").replace("Look", "<i>y</i>"))
    assert words(page, "text") == "<i>y</i> Read <button>x</button>."


@pytest.mark.parametrize(
    "saved, line, cause",
    [
        (LESSON.replace("/graph", "/grpah"), 9, "no page “/grpah”"),
        (LESSON.replace("/graph", "/graph/symmetry"), 9, "no page"),
        (LESSON.replace("example=", "exmaple="), 9, "Did you mean example"),
        (LESSON.replace("step=2", "start=Z").replace("*.\n\n", "*.\n"), 8, "“start” is wrong"),
        (LESSON.replace("graph?", "graph/compare?vs_algorithm=best&"), 9, "best"),
        (LESSON.replace(ADDRESS, ""), 5, "no Searchscope page"),
        (LESSON + "### And?\n", 14, "one question"),
        (LESSON.replace("é", "e").replace("Look", "見る").encode("shift_jis"), 5, "UTF-8"),
        ("", 1, "no stops"),
        ("## A\n" + "/river\n" * 201, 202, "200 links"),
        ("x" * 200_001, 1, "200,000 characters"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_mistake_is_placed_and_hides_no_other_lesson(read, saved, line, cause):
    index = read(saved, "/lessons")
    for page in (index, read(saved)):
        assert mistakes(page)[0].startswith(f"own.md, line {line}: ")
        assert cause in mistakes(page)[0]
    assert all(index.having("href", f"/lessons/{name}") for name in COURSE)


def test_files_are_read_again_and_chosen_by_language(read):
    assert "Café" in words(read(LESSON, "/lessons/own?lang=ja"), "place")
    japanese = LESSON.replace("Café", "喫茶")
    assert "喫茶" in words(read(japanese, "/lessons/own?lang=ja", "own.ja.md"), "place")
    assert "Tea" in words(read(LESSON.replace("Café", "Tea"), "/lessons/own?lang=en"), "place")
    assert "喫茶" in words(read(japanese, "/lessons/第1回 探索", "第1回 探索.ja.MD"), "place")


def test_a_teachers_lesson_replaces_one_of_the_same_name(read):
    assert live(read(LESSON, "/lessons/symmetry?lang=ja", "symmetry.md")) == PAGE


@pytest.mark.parametrize("kind", ["graph", "river"])
def test_any_page_in_the_menu_can_be_a_stop(read, visit, kind):
    addresses = {e.attributes.get("href", "") for e in visit(f"/{kind}", step=1).elements}
    pages = [address for address in addresses if address.startswith(f"/{kind}/")]
    assert len(pages) > 3
    assert not mistakes(read("".join(f"## Stop\n{page}\n" for page in pages)))


class OwnGame(SimpleGame):
    start = 0


class OwnProblem(SimpleProblem):
    start = 0


@pytest.mark.parametrize("base", [OwnGame, OwnProblem, GraphProblem, None])
@pytest.mark.parametrize(
    "kind, lesson",
    [
        ("game", "alpha-beta"),
        ("tictactoe", "large-games"),
        ("connect4", "large-games"),
        ("csp", "constraints"),
        ("queens", "local-search"),
    ],
)
def test_a_lesson_is_left_out_if_a_teachers_class_displaces_its_problem(
    make_app, parse, monkeypatch, base, kind, lesson
):
    """With no base, the class extends the built-in problem, and so the lesson stays."""
    family = family_of(kind)
    own = type("Own", (base or family.problems[kind],), {"kind": kind})
    monkeypatch.setattr(family, "problems", {k: v for k, v in family.problems.items() if k != kind})
    monkeypatch.setitem(family_of_class(own).problems, kind, own)
    client = make_app().test_client()
    index, kept = parse(client.get("/lessons").text), [n for n in COURSE if n != lesson or not base]
    assert [name for name in COURSE if index.having("href", f"/lessons/{name}")] == kept
    assert not mistakes(index)
    assert client.get(f"/lessons/{lesson}").status_code == (404 if base else 200)
    for name in kept[-2:]:
        last_stop = parse(client.get(f"/lessons/{name}?stop=9").text)
        assert not (base and last_stop.having("href", f"/lessons/{lesson}"))
