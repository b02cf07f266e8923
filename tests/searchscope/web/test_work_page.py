"""Backtracking's work side by side: on the page, in the API and on the command line."""

import csv
import io
import json
from urllib.parse import parse_qsl, urlsplit

from click.testing import CliRunner

from searchscope.cli import main


def rows(page):
    return [element for element in page.elements if element.tag == "tr"][1:]


def links(element):
    return [each.attributes["href"] for each in element.inside if each.tag == "a"]


def command(*arguments):
    return CliRunner().invoke(main, ["work", "csp", *arguments])


def test_each_row_links_to_the_run_that_it_counts(visit, client, eventually):
    options = {"example": "queens", "size": 5, "solutions": "all", "inference": "forward"}
    eventually(lambda: "data-pending" not in client.get("/csp/work", query_string=options).text)
    page = visit("/csp/work", **options)
    assert page.having("aria-current", "true") == [rows(page)[6]]
    for row in rows(page):
        result = client.get("/api" + links(row)[0]).json
        counts = [
            each.text.strip() for each in row.inside if each.attributes.get("class") == "amount"
        ]
        names = ("assignments", "dead_ends", "removed", "revisions")
        assert counts == [f"{result[name]:,}" for name in names]
        assert "10 solutions" in row.text
    comparison = links(rows(page)[-1])[1]
    asked = dict(parse_qsl(urlsplit(comparison).query))
    assert (asked["inference"], asked["vs_inference"], asked["vs_values"]) == (
        "forward",
        "mac",
        "lcv",
    )
    assert client.get(comparison).status_code == 200


def test_a_stopped_run_says_at_least_and_the_limit_can_be_raised(visit):
    page = visit("/csp/work", example="late-failure", steps_each=9)
    assert page["limit"].text == "Each run stops after 9 steps."
    assert "stopped at the step limit" in rows(page)[0].text
    assert rows(page)[0].text.count("at least") == 4
    assert "at least" not in rows(page)[-1].text
    assert page.having("data-go", "steps_each=90")


def test_a_refusal_is_shown_in_its_row(visit):
    page = visit("/csp/work", text="A B C D: 1..20\nA + B + C == D")
    assert "160,000 combinations" in rows(page)[12].text
    assert "refused, as above" in rows(page)[13].text


def test_slow_rows_come_from_a_worker(make_app, parse, monkeypatch, eventually):
    monkeypatch.setattr("solver.constraints.family.CONSTRAINTS.preview_limits", {"max_steps": 9})
    client = make_app().test_client()
    address = "/csp/work?example=late-failure"
    assert "data-pending" in client.get(address).text
    eventually(lambda: "data-pending" not in client.get(address).text)
    assert all("solved" in row.text for row in rows(parse(client.get(address).text)))


def test_the_command_and_the_api_agree_as_json_and_as_csv(client):
    flags, query = (
        ("--example", "send-more", "--steps-each", "200"),
        "example=send-more&steps_each=200",
    )
    result = client.get(f"/api/csp/work?{query}").json
    assert json.loads(command(*flags, "--json").stdout) == result
    assert result["max_steps"] == 200
    saved = client.get(f"/api/csp/work.csv?{query}").data
    assert command(*flags, "--format", "csv").stdout_bytes == saved
    assert list(csv.DictReader(io.StringIO(saved.decode("utf-8-sig")))) == [
        {name: "" if value is None else str(value) for name, value in row.items()}
        for row in result["rows"]
    ]
    printed = command(*flags).stdout
    assert "at least" in printed
    assert "Inference has a cost" in printed


def test_bad_input_names_its_option(client):
    assert client.get("/api/csp/work?steps_each=0").json["option"] == "steps_each"
    assert client.get("/api/csp/work.csv?size=4").json["option"] == "size"
    assert client.get("/csp/work?steps_each=x").status_code == 400
    assert client.get("/graph/work").status_code == 404
    assert command("--json", "--format", "csv").exit_code == 2
