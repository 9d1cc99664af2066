"""Completion, hover, definition, references, rename and the outline."""

import re

import pytest
from lsprotocol import types
from markdown_it import MarkdownIt
from pygls.exceptions import JsonRpcException

from rulewright.loading.storage import BUNDLED


def chance(text, label):
    return re.search(rf"^ +{label} +([\d.]+%)", text, re.MULTILINE)[1]


def test_completion_knows_the_other_files_even_while_this_one_cannot_be_read(editor, files):
    editor.open(files.moves)
    editor.sees(files.moves)
    editor.replace(files.moves, "d4 + nerve", "'d4 + ner")
    editor.sees(files.moves, "yaml-syntax")
    offer = editor.offers_at(files.moves, "+ ner|")["nerve"]
    assert "'d4 + nerve\n" in editor.edited(files.moves, [offer.text_edit])
    assert offer.kind == types.CompletionItemKind.Variable
    editor.open(files.house_rule)
    assert "range_bonus" in editor.offers_at(files.house_rule, "values.|")


def test_hover_gives_the_odds_of_an_action_and_says_with_what(editor, files):
    editor.open(files.moves)
    text = editor.hover(files.moves, "sh|oot:")
    # 2d6 + 1 + 2 - 4 hits on a throw of 8 or more: 15 of 36.
    assert (chance(text, "hit"), chance(text, "miss")) == ("41.7%", "58.3%")
    assert text.startswith("**shoot: an action**")
    assert text.endswith("Tried with Distance 4; Aim and Nerve left at the default.")


@pytest.mark.parametrize(
    ("place", "mean"),
    [
        ("2d|6 + aim", "6.00"),
        ("aim |+ range", "6.00"),
        ("- dis|tance", "6.00"),
        ("ro|ll: 2d6", "6.00"),
        ("d|4", "4.50"),
    ],
)
def test_hover_gives_the_odds_of_a_formula_in_its_action(editor, files, place, mean):
    editor.open(files.moves)
    assert f"mean {mean}" in editor.hover(files.moves, place)


def test_hover_gives_no_odds_that_would_mislead(editor, files):
    editor.open(files.moves)
    # Here the roll is known to have hit.
    assert "%" not in editor.hover(files.moves, "harm: ro|ll")
    # The parameter hides the input, so only the die has odds.
    editor.replace(files.moves, "actions:", "values:\n  volley(aim): d8 * aim\nactions:")
    assert "mean 4.50" in editor.hover(files.moves, "d|8 * aim")
    assert "%" not in editor.hover(files.moves, "d8 * a|im")


def test_dice_have_odds_while_the_rules_have_a_mistake_and_slow_odds_are_left_out(editor, files):
    editor.open(
        game := files.add("game.yaml", "values: {stat: 4d6kh3 + slip}\nactions:\n  slow: {roll: 900d100kh450}\n")
    )
    assert "mean 12.24" in editor.hover(game, "4d6|kh3")
    editor.replace(game, " + slip", "")
    assert "%" not in editor.hover(game, "sl|ow:")


def test_an_authors_text_stays_text_in_a_hover(editor, files):
    about = "<img src=x> *bold* [link](command:quit) `code` ![](x)"
    rules = f"actions:\n  act:\n    title: '``` <b>'\n    about: '{about}'\n    effects: {{sum: d2}}\n"
    editor.open(game := files.add("game.yaml", rules))
    tokens = MarkdownIt().parse(editor.hover(game, "ac|t:"))
    inline = [child for token in tokens for child in token.children or ()]
    assert {one.type for one in inline} == {"text", "strong_open", "strong_close"}
    assert about in [one.content for one in inline]
    assert [one.content.splitlines()[0] for one in tokens if one.type == "fence"] == ["``` <b>"]


def test_a_definition_may_be_in_another_file_or_a_bundled_one(editor, files):
    editor.open(files.house_rule)
    found = editor.at(types.TEXT_DOCUMENT_DEFINITION, files.house_rule, "values.ran|ge")
    assert (found.uri.replace("%27", "'"), found.range.start) == (
        files.main.as_uri().replace("%27", "'"),
        editor.position(files.main, "|range_bonus"),
    )
    editor.write(files.house_rule, "extends: two-dice-moves\nchange:\n  actions.move.roll: 3d6 + stat\n")
    found = editor.at(types.TEXT_DOCUMENT_DEFINITION, files.house_rule, "+ st|at")
    assert found.uri == (BUNDLED / "gallery" / "two-dice-moves.yaml").resolve().as_uri()
    assert editor.within(found.uri, found.range) == "stat"


def test_references_and_rename_reach_house_rules_borrowers_and_sheets(editor, files):
    editor.open(files.moves)
    editor.replace(files.moves, "d4 + nerve", "d4 + nerve + range_bonus")

    def references(has_definition):
        params = types.ReferenceParams(
            types.ReferenceContext(has_definition), editor.named(files.moves), editor.position(files.moves, "+ ran|ge")
        )
        return editor.request(types.TEXT_DOCUMENT_REFERENCES, params)

    found = references(True)
    assert [editor.within(one.uri, one.range) for one in found] == ["range_bonus"] * 6
    assert {one.uri for one in found} == {
        one.as_uri() for one in (files.main, files.moves, files.house_rule, files.borrower)
    }
    assert files.main.as_uri() not in {one.uri for one in references(False)}

    editor.open(files.sheet)
    assert editor.within(files.sheet, editor.at(types.TEXT_DOCUMENT_PREPARE_RENAME, files.sheet, "ai|m")) == "aim"
    changes = editor.at(types.TEXT_DOCUMENT_RENAME, files.sheet, "ai|m", new_name="eye").changes
    assert {uri: editor.edited(uri, edits) for uri, edits in changes.items()} == {
        one.as_uri(): editor.text(one).replace("aim", "eye") for one in (files.main, files.moves, files.sheet)
    }


def test_a_rename_that_is_refused_says_why(editor, files):
    editor.open(files.moves)
    with pytest.raises(JsonRpcException, match="It cannot be called `nerve`"):
        editor.at(types.TEXT_DOCUMENT_RENAME, files.moves, "+ a|im", new_name="nerve")
    with pytest.raises(JsonRpcException, match="There is no name here"):
        editor.at(types.TEXT_DOCUMENT_PREPARE_RENAME, files.moves, "outc|omes")


def test_the_outline_follows_the_text_even_while_it_is_broken(editor, files):
    def names(symbols):
        return {one.name: names(one.children) for one in symbols}

    editor.open(files.moves, files.moves.read_text().replace("[3, 4, 1]", "[3, 4"))
    actions, _ = outline = editor.outline(files.moves)
    assert names(outline) == {
        "actions": {"shoot": {"inputs": {"distance": {}}, "outcomes": {"miss": {}, "hit": {}}}},
        "examples": {"a near thing": {}},
    }
    (shoot,) = actions.children
    assert (shoot.kind, editor.within(files.moves, shoot.selection_range)) == (types.SymbolKind.Function, "shoot")
    assert re.fullmatch("shoot:.*d4 [+] nerve", editor.within(files.moves, shoot.range), re.DOTALL)
