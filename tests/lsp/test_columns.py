"""Places are counted in the units that were agreed, on the lines that the protocol knows."""

import pytest
from lsprotocol import types

GAME = """\
\ufeffvalues: {é: "'😀'", élan: 1, plus: élam + 1}
# one\x85# two\u2028# three\u2029# four
actions:
  sauter: {title: 😀 Été, roll: d6 + élan}\u2028  courir: {title: 😀😀, roll: d6 + élann}
"""


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("which", ["editor", "plain_editor", "third_editor"])
def test_every_answer_lands_on_its_word(request, files, which, line_end):
    editor, game = request.getfixturevalue(which), files.add("game.yaml", GAME.replace("\n", line_end))
    assert editor.offers.position_encoding == editor.encoding
    editor.open(game)
    problems = editor.sees(game, "unknown-name", "unknown-name")
    assert [editor.within(game, one.range) for one in problems] == ["élam", "élann"]
    fixes = editor.fixes(game, types.Range(problems[0].range.start, problems[1].range.end))
    editor.write(game, editor.edited(game, [edit for fix in fixes for edit in fix.edit.changes[game.as_uri()]]))
    mended = GAME.replace("élam", "élan").replace("élann", "élan").replace("\n", line_end)
    assert editor.text(game) == mended

    place = "😀😀, roll: d6 + él|an"
    assert editor.within(game, editor.at(types.TEXT_DOCUMENT_HOVER, game, place).range) == "élan"
    assert editor.within(game, editor.offers_at(game, place)["élan"].text_edit.range) == "él"
    assert editor.at(types.TEXT_DOCUMENT_DEFINITION, game, place).range.start == editor.position(game, "|élan: 1")
    assert [editor.within(game, one.range) for one in editor.lenses(game)[::2]] == ["sauter", "courir"]
    renamed = editor.at(types.TEXT_DOCUMENT_RENAME, game, place, new_name="zèle").changes[game.as_uri()]
    assert editor.edited(game, renamed) == mended.replace("élan", "zèle")


def test_a_file_that_is_not_open_is_counted_as_an_editor_would_open_it(editor, files):
    files.moves.write_text("\ufeffactions: {tirer: {title: 😀 à, roll: d6 + aimm}}\r\n", encoding="utf-8")
    editor.open(files.main)
    assert editor.within(files.moves, editor.sees(files.moves, "unknown-name")[0].range) == "aimm"


def test_a_fix_ends_its_new_lines_as_the_file_does(editor, files):
    text = "inputs:\n  coins:\n    type: integer\n    min: 0\nactions:\n  pay:\n    set: {coins: coins - 1}\n"
    editor.open(game := files.add("game.yaml", text.replace("\n", "\r\n")))
    (fix,) = editor.fixes(game, editor.sees(game, "out-of-bounds")[0].range)
    mended = editor.edited(game, fix.edit.changes[game.as_uri()])
    assert "stops: yes" in mended
    assert mended.count("\r\n") == mended.count("\n") == text.count("\n") + 1
