"""The handout of rules that have a `rule`."""

import re
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

import rulewright
from rulewright.reports.passages import fill
from rulewright.reports.prose import Prose

RULES = """
    title: The duel
    inputs:
      might: {title: Might, type: integer, default: 1}
    values:
      need: 7
      harm: 2d4 + 1
      reach: {title: Reach, value: might * 3}
      footing: {title: Footing, assumption: Mud counts as ice., value: might - 40}
    tables:
      gear:
        title: Gear
        columns: [bonus, dice]
        rows: {rope: [2, d4], chain: [2 * need, d6]}
    actions:
      swing:
        hidden: yes
        roll: 2d6 + might + footing + reach + gear['rope'].bonus
      attack:
        title: Attack
        about: A summary.
        rule: |
          WORDS
        inputs:
          tries: {title: Tries, type: integer, default: 3}
          calm: flag
        values:
          wound:
            by: roll
            rows: {6 or less: n/a, 7-9: d8, 10+: harm}
        roll: swing().roll + tries + need + calm
        outcomes:
          fumble: {if: roll == 31, hidden: yes, text: Oops.}
          miss: {at: 6 or less, text: You miss.}
          hit: {at: 7-9, rule: "Deal {damage}.", effects: {damage: wound}}
          great: {at: 10+, rule: "Deal {damage} at once.", effects: {damage: wound}}
    """


@pytest.fixture
def book(run, write):
    def book(*words, rule="Roll 2d6.", more="", change=None, to="book.md"):
        write(RULES.replace("WORDS", rule.replace("\n", "\n" + " " * 10)) + more)
        if change:
            write(f"extends: ./rules.yaml\n{change}", "house.yaml")
        finished = run("book", "house.yaml" if change else "rules.yaml", *words, "-o", to)
        assert finished.status == 0, finished.err
        return Path(to).read_text(encoding="utf-8")

    return book


def unlinked(markdown):
    return re.sub(r"\[([^]]*)\]\(#[\w-]+\)", r"\1", markdown)


def test_each_kind_of_placeholder(book):
    filled = {
        "need": "7",
        "need * 2 - 1": "13",
        "harm": "2d4 + 1",
        "harm + 2": "2d4 + 3",
        "gear['rope'].bonus": "2",
        "gear['chain']['bonus']": "14",
        "gear['rope'].dice": "d4",
        "gear": "[Gear](#rule-gear)",
        "reach": "[Reach](#rule-reach)",
        "reach + need": "[Reach](#rule-reach) + 7",
        "great": "great",
        "hit.at": "7 to 9",
        "great.at": "10 or more",
    }
    text = book(rule="\n".join(f"- is {{{formula}}}" for formula in filled))
    assert re.findall("^- is (.*)", text, re.MULTILINE) == list(filled.values())


def test_outcomes_have_their_ranges_and_their_own_rows(book):
    text = book()
    assert (
        "| Miss | 6 or less | You miss. |\n| Hit | 7 to 9 | Deal d8. |\n| Great | 10 or more | Deal 2d4 + 1 at once. |"
        in text
    )


@pytest.mark.parametrize("working", ["A summary", "Oops", "31", "Might - 40", "Might × 3", "Swing"])
def test_the_working_is_folded_unless_it_is_asked_for(book, working):
    assert working not in unlinked(book())
    assert working in unlinked(book("--full", to="full.md"))


def test_a_page_has_the_working_in_folds(book):
    paper, *folds = re.split("<details>|</details>", book(to="book.html"))[:2]
    assert ("Oops" in paper, "Oops" in folds[0]) == (False, True)
    assert "<details>" not in book("--full", to="full.html")


def test_what_a_player_needs_is_never_folded(book):
    text = unlinked(book())
    for needed in (
        "| chain | 14 | d6 |",
        "Mud counts as ice.",
        "**Tries** (3 if not stated)",
        "**Might** (1 if not stated)",
    ):
        assert needed in text


def test_what_a_rule_names_is_printed(book):
    assert "Reach: Might × 3" in unlinked(book(rule="Add {reach}."))
    text = unlinked(book(rule="First {swing}.", to="other.md"))
    assert "### Swing" in text
    assert "Might - 40" in text


def test_a_changed_figure_is_marked_and_no_other(book):
    change = "change: {values.harm: old + 1, tables.gear.rows.rope.bonus: 5}"
    text = book(rule="{need}, {harm}, {gear['rope'].bonus}d6, {gear['rope'].dice}.", change=change)
    assert "7, 2d4 + 2 ★, 5d6 ★, d4." in text
    assert "Deal d8." in text
    assert "Deal 2d4 + 2 ★ at once." in text


def test_a_row_keeps_its_dice_when_a_house_rule_adds_to_it(book):
    assert "Deal d8 + Might ★." in unlinked(book(change="change: {actions.attack.values.wound: old + might}"))


def test_a_sheet_gives_a_score_its_figure(book, write):
    write("might: 4", "ida.yaml")
    text = book("--sheet", "ida.yaml", rule="Add your {might} and {reach}.")
    assert r"Add your Might \[4\] and Reach \[12\]." in unlinked(text)


def test_chapters_come_in_order_and_point_to_their_tables(book):
    chapters = """chapters:
      Start: [rule: "You need {need}.", inputs]
      Blows: [attack]
      Kit: [gear]
    """
    text = unlinked(book(rule="Use {gear}.", more=chapters))
    assert re.findall("^## (.*)", text, re.MULTILINE) == ["Start", "Blows", "Kit"]
    order = ["You need 7.", "**Might**", "### Attack", "See Gear, under “Kit”.", "| rope |"]
    assert sorted(order, key=text.index) == order


def test_every_part_has_its_rule_printed(run, write):
    write("""
        inputs:
          pack: {list: [rope], rule: R1., each: {uses: {type: integer, default: 1, rule: R2.}}}
        effects:
          harm: {rule: R3.}
        values:
          half(n): {rule: R4., value: n / 2}
          bonus: {sum: {Luck: {rule: R5., value: count(pack)}}}
        tables:
          loot: {rule: R6., rows: {1: {rule: R7., value: 3}, 2: 4}}
        ladders:
          grade: {rule: R8., steps: {low: 1, high: 2+}}
        actions:
          go:
            rule: R9.
            do:
              first: {rule: R10., value: d2}
            roll: {rule: R11., value: "half(loot[first]) + bonus"}
            effects:
              noise: {rule: R12., value: "grade[first]"}
            outcomes:
              done:
                at: otherwise
                rule: R13.
                do:
                  last: {rule: R14., value: d4}
                effects:
                  harm: {rule: R15., value: last}
        """)
    assert run("book", "rules.yaml", "-o", "book.md").status == 0
    assert sorted(map(int, re.findall(r"R(\d+)\.", Path("book.md").read_text(encoding="utf-8")))) == [*range(1, 16)]


@pytest.mark.parametrize("to", ["book.html", "book.md"])
def test_only_markdown_and_safe_links_get_through(book, to):
    rule = "<script>x</script> ![a](https://e.org/a.png) [b](javascript:alert(1)) [c](mailto:{need}) *{reach}*"
    text = book(rule=rule, change="change: {values.reach.title: '<i>**R** [d](https://e.org)'}", to=to)
    page = text if to.endswith("html") else MarkdownIt().render(text)
    (line,) = (line for line in page.splitlines() if "script" in line and "alert" in line)
    assert set(re.findall(r"<(\w+)", line)) - {"div"} == {"p", "a", "em"}
    assert re.findall('href="(.*?)"', line) == ["https://e.org/a.png", "#rule-reach"]
    assert "&lt;i&gt;**R** [d](https://e.org)" in line


def test_a_passage_in_each_of_its_forms(write):
    path = write("""
        values:
          need:
            value: 7
            rule: |
              Beat **{need}**,
              or {{not}.

              2. One
                 - deep
              3. [Two](https://e.org)

              | a | b |
              |---|---|
              | {need} | x |
          folded:
            value: 1
            rule: >-
              One
              line.

              Another.
        """)
    analysis = rulewright.load(path).analysis
    need, folded = (fill(value, Prose(analysis)) for value in analysis.rules.values.values())
    assert folded.as_text() == "One line.\n\nAnother."
    assert need.as_text().startswith("Beat 7, or {not}.\n\n2. One\n   - deep\n3. Two (https://e.org)\n\na · b\n7 · x")
    again = MarkdownIt().enable("table").render(need.as_markdown())
    assert again.replace("\n", "") == re.sub("\n|</?div.*?>", "", need.as_html())
    assert "<strong>7</strong>" in again


@pytest.mark.parametrize("game", ["barrowlight", "d100-acrobatics", "d20-skirmish"])
def test_every_link_leads_to_one_place_and_none_from_paper_into_a_fold(run, write, game):
    assert run("book", game, "-o", "book.html").status == 0
    page = Path("book.html").read_text(encoding="utf-8")
    for text in (page, re.sub("<details>.*?</details>", "", page, flags=re.DOTALL)):
        anchors = re.findall(' id="(.*?)"', text)
        assert len(anchors) == len(set(anchors))
        assert set(re.findall('<a href="#(.*?)"', text)) <= set(anchors)


@pytest.mark.parametrize("rule", ["Roll a die.", "Roll a die, and see {finds}."])
def test_outcomes_do_not_fall_under_the_heading_of_a_table(run, write, rule):
    rules = write(f"""
        tables:
          finds: {{die: d2, cells: text, rows: {{1: rope, 2: pie}}}}
        actions:
          forage:
            rule: {rule}
            roll: d6
            outcomes:
              sunk: {{at: 1-3, rule: You sink.}}
              lucky: {{at: 4-6, rule: You find something., effects: {{found: finds}}}}
        """)
    run("book", rules, "-o", "book.md")
    text = Path("book.md").read_text(encoding="utf-8")
    assert text.index("### Forage") < text.index("You sink.") < text.index("#### Finds")
