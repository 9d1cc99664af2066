import re
from pathlib import Path

import pytest

from rulewright.loading.storage import BUNDLED

RULES = """
    about: "One.\\n\\nTwo."
    inputs:
      might: {type: integer, default: 0}
    values:
      reach: {title: Reach, value: might * 3}
      bonus: spare[might]
    tables:
      spare: {title: Spare, rows: {0 or less: 1, 1+: 2}}
    effects:
      harm: {combine: sum}
    actions:
      test:
        hidden: yes
        inputs: {calm: flag}
        roll: 10 if calm else d20
      strike:
        inputs: {calm: flag}
        roll: test(calm=calm).roll + test(calm=yes).roll + bonus + reach
        outcomes:
          miss: {at: otherwise, text: "Lose {harm} and {harm} more.", effects: {harm: d8}}
          hit: {at: 10+, text: "Take {harm} harm.", effects: {harm: 2d4}}
          critical: {at: 18+, effects: {harm: 1}, then: graze()}
      graze:
        effects: {harm: d6}
        set: {might: might - harm}
    """


@pytest.fixture
def book(run, write):
    write(RULES)

    def book(*words):
        finished = run("book", "rules.yaml", *words, "-o", "book.md")
        assert finished.status == 0, finished.err
        return Path("book.md").read_text(encoding="utf-8")

    return book


def test_a_row_has_its_own_dice_and_its_settled_range(book):
    assert "| Hit<br>(10 to 17) | Take 2d4 harm. |" in book()


def test_dice_that_are_read_twice_are_printed_once(book):
    text = book()
    assert (text.count("d8"), text.count("d6")) == (1, 1)


def test_a_choice_does_not_look_like_a_fixed_setting(book):
    assert re.findall(r"calm: ([a-z ]+)\)", book()) == ["as chosen", "always"]


def test_helpers_come_last_and_are_linked_but_not_listed(book):
    text = book()
    assert text.index("### Strike") < text.index("#### Spare") < text.index("### Graze") < text.index("### Test")
    assert "[test](#rule-test)" in text
    assert "- [Test]" not in text


def test_paragraphs_and_combining_are_kept(book):
    text = book()
    assert "One.\n\nTwo." in text
    assert "harm, add them up" in text


def test_a_sheet_fills_in_figures(book):
    Path("ann.yaml").write_text("might: 5\n", encoding="utf-8")
    assert "Reach: 15 (" in book("--sheet", "ann.yaml")


def test_what_a_house_rule_leaves_unused_is_left_out(book):
    Path("flat.yaml").write_text("extends: rules.yaml\nchange: {values.bonus: 7}\n", encoding="utf-8")
    assert "Spare" not in book("--with", "flat.yaml")


def test_a_titled_name_in_a_text_is_a_blank_to_fill_in(book, write):
    write("""
        actions:
          check:
            inputs: {dc: {type: integer, title: DC}}
            values: {total: {title: Total, about: All told., value: d20 + 1}}
            text: Your total is {total}, against DC {dc}.
        """)
    assert "Your total is (Total), against DC \\_\\_\\_." in book()


def test_an_assumption_of_several_outcomes_is_said_once(book, write):
    write("""
        actions:
          vault:
            roll: d6
            outcomes:
              low: {at: 1-2, text: Ouch., assumption: Mud is soft.}
              fair: {at: 3-4, text: Up., assumption: Poles bend.}
              high: {at: 5-6, text: Over., assumption: Poles bend.}
        """)
    text = book()
    assert text.count("Poles bend.") == 1
    assert "> Assumption, for Fair and High: Poles bend." in text
    assert re.search(r"Ouch.*Assumption: Mud is soft. \|", text)


def test_a_choice_of_two_words_keeps_its_sentence(book, write):
    write("""
        actions:
          vault:
            inputs: {height: integer}
            text: You {'clear' if height >= 9 else 'miss'} the bar.
        """)
    assert "You clear (or, if height is under 9, miss) the bar." in book()


def test_the_lines_of_a_cell_stay_apart(book):
    assert "| Harm: 1.<br>Then: [graze](#rule-graze). |" in book()


@pytest.mark.parametrize(("might", "figure"), [(5, "15 feet"), (-9, "1 foot")])
def test_a_figure_has_the_unit_of_the_effect_that_reports_it(book, write, might, figure):
    write("""
        inputs: {might: integer}
        values:
          reach: {title: Reach, value: might + 10}
          grip: {title: Grip, value: might + 20}
        effects:
          height: {title: Reach, unit: [foot, feet]}
          width: {unit: [foot, feet]}
        actions:
          stretch:
            effects: {height: reach, width: grip * 2}
        """)
    Path("ann.yaml").write_text(f"might: {might}\n", encoding="utf-8")
    text = book("--sheet", "ann.yaml")
    assert f"Reach: {figure} (" in text
    assert "Reach, in feet" not in text
    assert f"Grip: {might + 20} (" in text


def test_a_local_file_is_not_taken_for_the_bundled_base(run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("d100-acrobatics").mkdir()
    Path("d100-acrobatics/ruleset.yaml").write_text("values: {stray: 1}\n", encoding="utf-8")
    base = BUNDLED / "d100-acrobatics"
    assert run("book", str(base), "--with", "gritty-falls", "-o", "book.md").status == 0
    assert "stray" not in Path("book.md").read_text(encoding="utf-8")


def test_a_house_rule_that_adds_to_a_constant_is_worked_out(book, write):
    write("""
        values: {limit: {title: Limit, value: 15}}
        actions: {climb: {effects: {height: d6 + limit}}}
        """)
    Path("more.yaml").write_text("extends: rules.yaml\nchange: {values.limit: old + 1}\n", encoding="utf-8")
    text = book("--with", "more.yaml")
    assert "Limit: 16" in text
    assert "d6 + 16" in text


@pytest.mark.parametrize(
    "table, words", [("[a, b]", "one side fewer"), ("{die: d2, rows: {1: 1, 2: 2}}", "roll again")]
)
def test_a_table_says_how_it_is_drawn_from(book, write, table, words):
    write(f"tables: {{t: {table}}}\nactions: {{go: {{text: '{{draw(t, 2)}}'}}}}")
    assert words in book()


def test_a_value_with_a_new_formula_has_lost_no_rows(run, write):
    run("book", "d100-acrobatics", "--with", "gritty-falls", "--with", "flat-d100", "-o", write("", "book.md"))
    text = Path("book.md").read_text(encoding="utf-8")
    assert ("Plain d100" in text, "No longer in play" in text) == (True, False)


def test_dice_that_may_not_be_needed_are_not_rolled_first(book, write):
    write("actions: {go: {values: {luck: d6}, outcomes: {a: {if: d2 == 1}, b: {if: luck > 3, text: '{luck}'}, c: x}}}")
    assert "Roll luck only if and when an outcome first asks." in book()


def test_if_one_choice_needs_quotation_marks_all_have_them(book, write):
    write("""
        inputs: {supply: {type: integer, default: 5}, health: {type: integer, default: 5}}
        actions:
          march:
            do: {cost: {ask: "Pay?", choices: [harm, supply]}, pace: {ask: "Pace?", choices: [fast, slow]}}
            set:
              health: {if: cost == 'harm' and pace == 'fast', value: health - 1}
              supply: {if: cost == 'supply', value: supply - 1}
    """)
    assert re.findall(r"(?:cost|pace) is ([“”\w]+)", book()) == ["“harm”", "fast", "“supply”"]
