"""Which files near a served game are offered as its house rules."""

import pytest

from rulewright.app.copying import Copy


@pytest.fixture(autouse=True)
def game(write):
    write("values: {depth: 3}\nactions: {extend: {effects: {total: depth}}}", "ruleset.yaml")


def offered(page):
    return [one["key"] for one in page(Copy(".", []).project).ask("game")["house_rules"]]


def test_one_that_new_has_just_made_is_noticed(page, run):
    copy = Copy(".", [])
    assert run("new", "hard", "--extends", ".").status == 0
    assert copy.is_stale
    assert offered(page) == ["hard"]
    assert page(Copy(".", []).project).ask("game", ticked=["hard"])["rules"]


def test_one_that_is_saved_into_a_folder_that_was_there_is_noticed(page, write):
    write("", "hard/notes.txt")
    copy = Copy(".", [])
    write("extends: ..\nchange: {values.depth: 4}", "hard/ruleset.yaml")
    assert copy.is_stale
    assert offered(page) == ["hard"]


@pytest.mark.parametrize("file", ["hard.yaml", "hard/ruleset.yaml"])
@pytest.mark.parametrize(
    "slip", ["extends: ./rulset.yaml", "extend: .", "Extends: .", "exetnds: .", " extends: .", "extends .", "extends:"]
)
def test_a_slip_in_extends_is_shown_where_it_is(page, write, file, slip):
    write(f"title: Hard\n{slip}\nchange: {{values.depth: 4}}", file)
    found = page(Copy(".", []).project).ask("game", ticked=["hard"])
    assert found["gone"] == []
    assert any(one["file"].endswith(file) and one["line"] == 2 for one in found["problems"])


def test_a_sheet_or_another_game_is_not_offered(page, write):
    write("name: Ida\nextent: 3\nextended: yes", "ida.yaml")
    write("actions:\n  extends: {roll: d6}", "other/ruleset.yaml")
    write("extends: ../other", "for-the-other/ruleset.yaml")
    assert offered(page) == []
