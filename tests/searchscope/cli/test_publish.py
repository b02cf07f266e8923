"""What `searchscope publish` writes, and what it leaves alone."""

import gzip
import re
import subprocess
import sys
from importlib.metadata import version

import pytest

from searchscope.publishing.folder import LIST_OF_FILES, write_site
from solver import InputError
from tests.servers import ROOT

JUGS = (ROOT / "examples" / "jugs.py").read_text("utf-8")


def publish(*arguments):
    command = [sys.executable, "-m", "searchscope", "publish", *arguments]
    return subprocess.run(command, capture_output=True, text=True, cwd=ROOT)


def files_in(folder):
    paths = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def pins():
    lines = (ROOT / "requirements-site.txt").read_text().splitlines()
    return dict(line.split("==") for line in lines if not line.startswith("#"))


def test_publishing_again_replaces_only_its_own_files(tmp_path):
    write_site(tmp_path, {"static/old/a.js": b"1", "static/b.js": b"1", "index.html": b"1"})
    (tmp_path / "static" / "syllabus.pdf").write_bytes(b"mine")
    write_site(tmp_path, {"static/new/a.js": b"2", "index.html": b"2"})
    assert files_in(tmp_path) == {
        "static/new/a.js": b"2",
        "static/syllabus.pdf": b"mine",
        "index.html": b"2",
        LIST_OF_FILES: b"index.html\nstatic/new/a.js\n",
    }
    assert not (tmp_path / "static" / "old").exists()


def test_someone_elses_file_is_never_overwritten(tmp_path):
    (tmp_path / "index.html").write_text("My course")
    with pytest.raises(InputError, match="was not written by Searchscope"):
        write_site(tmp_path, {"a.js": b"", "index.html": b""})
    assert files_in(tmp_path) == {"index.html": b"My course"}


def test_the_list_of_files_cannot_name_one_outside_the_site(tmp_path):
    (outside := tmp_path / "marks.csv").write_text("kept")
    (site := tmp_path / "site").mkdir()
    (site / LIST_OF_FILES).write_text(f"../marks.csv\n{outside}\n\n.\n")
    write_site(site, {"index.html": b""})
    assert outside.read_text() == "kept"


def test_a_site_has_only_the_files_asked_for_and_every_licence(tmp_path):
    own = {"jugs.py": f"import helper\n{JUGS}", "helper.py": "", "answers.py": "", "marks.json": ""}
    for name, text in {**own, "week1.md": "# Week one", f"{'a' * 32}.json": "{}"}.items():
        (tmp_path / name).write_text(text)
    folders = "--lessons", tmp_path, "--data-dir", tmp_path
    done = publish(tmp_path / "site", "--problem", tmp_path / "jugs.py", *folders)
    assert "1 stored upload" in done.stdout, done.stderr
    files = files_in(tmp_path / "site")
    [course] = (gzip.decompress(data) for name, data in files.items() if "/course-" in name)
    assert re.findall(rb"[\w.]+(?=\")", course.splitlines()[0]) == [
        b"week1.md",
        b"helper.py",
        b"jugs.py",
    ]
    assert not [name for name in files if "marks" in name or re.search(r"(^|/)[._]", name)]
    for name in ("Pyodide", "Python", "Graphviz", "htmx", "CodeMirror", "Inter", *pins()):
        title = f"(?im)^=+\n{name.replace('-', '_')}\\b"
        assert re.search(title, files["licences.txt"].decode()), name


def test_a_problem_that_needs_a_library_that_a_site_lacks_is_refused(tmp_path):
    (tmp_path / "jugs.py").write_text(f"import pytest\n{JUGS}")
    done = publish(tmp_path / "site", "--problem", tmp_path / "jugs.py")
    assert (done.returncode, (tmp_path / "site").exists()) == (2, False)
    assert "--problem: jugs.py imports pytest, which a published site does not have." in done.stderr


def test_a_problem_that_reads_a_data_file_is_refused_with_its_line(tmp_path):
    (tmp_path / "sizes.txt").write_text("3 5")
    reading = "import pathlib\npathlib.Path(__file__).with_name('sizes.txt').read_text()\n"
    (tmp_path / "jugs.py").write_text(reading + JUGS)
    done = publish(tmp_path / "site", "--problem", tmp_path / "jugs.py")
    assert (done.returncode, (tmp_path / "site").exists()) == (2, False)
    assert "jugs.py, line 2, raised FileNotFoundError" in done.stderr


def test_the_teacher_is_warned_of_what_students_would_run_into(tmp_path):
    (tmp_path / "jugs.py").write_text(f"{JUGS}\ndef plot():\n    import matplotlib\n")
    stops = ["https://example.edu/ai/#/jugs", "/graph?algoritm=ucs"]
    (tmp_path / "week1.md").write_text("".join(f"## Stop\n\n{each}\n\n" for each in stops))
    done = publish(tmp_path / "site", "--problem", tmp_path / "jugs.py", "--lessons", tmp_path)
    library, link = (line for line in done.stderr.splitlines() if line.startswith("Warning"))
    assert (done.returncode, "matplotlib" in library, "week1.md, line 7" in link) == (0, True, True)


def test_a_site_runs_the_versions_that_the_server_is_tested_with():
    lines = (ROOT / "requirements.txt").read_text().splitlines()
    shared = {line.split("==")[0] for line in lines} & pins().keys() - {"numpy"}
    assert len(shared) > 10
    assert {name: pins()[name] for name in shared} == {name: version(name) for name in shared}


def test_a_teachers_problem_may_take_the_name_of_a_game_that_a_lesson_uses(tmp_path):
    (file := tmp_path / "own.py").write_text(JUGS.replace("class Jugs", "class Game"))
    (tmp_path / "week1.md").write_text("## Pour\n/game?algorithm=bfs\n")
    done = publish(tmp_path / "site", "--problem", file, "--lessons", tmp_path)
    assert (done.returncode, done.stderr) == (0, "")
