"""Problems as one types, and as the disk changes."""

import random
import shutil

import pytest
from lsprotocol import types

import rulewright
from support import RULESETS, seeds

CREATED, DELETED = types.FileChangeType.Created, types.FileChangeType.Deleted
SLIP = "actions:\n  try: {roll: d6 + luck}\n"
NOT_OURS = {
    "archery/.github/workflows/ruleset.yml": "name: CI\non: [push]\njobs:\n  test:\n    steps: [{run: d6}]\n",
    "archery/docker-compose.yml": "include: [base.yml]\nservices:\n  web: {image: 2d6, extends: base}\n",
    "openapi.yaml": "openapi: 3.1.0\ninfo: {title: Dice}\npaths: {}\n",
    "lights.yaml": "alias: Dusk\ntriggers: [{trigger: sun}]\nactions:\n  - action: light.turn_on\nmode: single\n",
    "action.yml": "name: Greet\ndescription: Hello\ninputs:\n  who: {default: d6}\nruns: {using: node20}\n",
    "broken.yaml": "services: [\n",
    "notes.txt": SLIP,
}


def test_a_slip_in_unsaved_text_is_marked_with_its_hint_and_its_fix_clears_it(editor, files):
    editor.open(files.moves)
    editor.sees(files.moves)
    editor.replace(files.moves, "+ aim", "+ aimm")
    (problem,) = editor.sees(files.moves, "unknown-name")
    assert editor.within(files.moves, problem.range) == "aimm"
    assert problem.message == "Nothing is called `aimm`.\nDid you mean `aim`?"
    assert (problem.severity, problem.source) == (types.DiagnosticSeverity.Error, "rulewright")
    (fix,) = editor.fixes(files.moves, problem.range)
    assert (fix.kind, list(fix.diagnostics)) == ("quickfix", [problem])
    assert not editor.fixes(files.moves, types.Range(types.Position(0, 0), types.Position(0, 0)))
    editor.write(files.moves, editor.edited(files.moves, fix.edit.changes[files.moves.as_uri()]))
    assert editor.text(files.moves) == files.moves.read_text()
    editor.sees(files.moves)


def test_an_edit_marks_each_file_that_it_breaks_once_and_its_own_ruleset_first(editor, files):
    unrelated = files.add("other.yaml", SLIP)
    editor.open(files.main)
    editor.sees(files.main)
    editor.published.clear()
    editor.replace(files.main, "range_bonus", "reach")
    assert editor.within(files.house_rule, editor.sees(files.house_rule, "bad-path")[0].range) == "range_bonus"
    editor.sees(files.borrower, "unknown-name")
    editor.sees(files.moves, "unknown-name")
    assert {one.uri for one in editor.published[:2]} == {files.main.as_uri(), files.moves.as_uri()}
    assert (len(editor.published), editor.problems(unrelated)) == (4, [])
    editor.replace(files.main, "reach", "range_bonus")
    for file in (files.moves, files.house_rule, files.borrower):
        editor.sees(file)


def test_a_game_of_any_name_has_its_parts_and_a_stray_is_told_what_it_lacks(editor, files):
    files.add("solo/game.yaml", "include: [parts/*.yaml]\nvalues: {luck: 1}\n")
    part, stray = files.add("solo/parts/one.yaml", SLIP), files.add("archery/more.yaml", SLIP.replace("luck", "aim"))
    editor.tell_of(part, CREATED)
    editor.open(part)
    editor.open(stray)
    assert "does not `include` this file" in editor.sees(stray, "unknown-name", "left-out")[1].message
    editor.sees(part)
    editor.open(files.main)
    editor.replace(files.main, "[moves.yaml]", "[moves.yaml, more.yaml]")
    editor.sees(stray)


def test_a_stale_example_is_a_warning_that_can_be_updated_or_dropped(editor, files):
    editor.open(files.moves, files.moves.read_text().replace("[3, 4, 1]", "[3, 3]"))
    (problem,) = editor.sees(files.moves, "failed-example")
    assert problem.severity == types.DiagnosticSeverity.Warning
    update, drop = (fix.edit.changes[files.moves.as_uri()] for fix in editor.fixes(files.moves, problem.range))
    assert "{outcome: miss}" in editor.edited(files.moves, update)
    assert "a near thing" not in editor.edited(files.moves, drop)


def test_a_sheet_is_checked_by_its_game_as_either_is_typed(editor, files):
    editor.open(files.sheet)
    editor.sees(files.sheet)
    editor.replace(files.sheet, "nerve: 3", "nerve: 9")
    assert editor.within(files.sheet, editor.sees(files.sheet, "out-of-bounds")[0].range) == "9"
    editor.open(files.main)
    editor.replace(files.main, "max: 5", "max: 9")
    editor.sees(files.sheet)
    editor.replace(files.sheet, "nerve: 9", "nerve: [9")
    editor.sees(files.sheet, "yaml-syntax")
    editor.replace(files.sheet, "nerve: [9", "nerve: 1\nnerv: 2")
    assert "Did you mean `nerve`?" in editor.sees(files.sheet, "unknown-input")[0].message


@pytest.mark.parametrize("main", ["title: Sound\ninclude: [moves.yaml]\n", "title: [Broken\ninclude: [moves.yaml]\n"])
def test_other_yaml_is_left_alone(editor, files, main):
    files.main.write_text(main)
    others = [files.add(name, text) for name, text in NOT_OURS.items()]
    for other in others:
        editor.open(other)
        start = f"|{editor.text(other)[:3]}"
        assert not (editor.hover(other, start) or editor.offers_at(other, start))
        assert not (editor.lenses(other) or editor.outline(other))
        assert not editor.at(types.TEXT_DOCUMENT_RENAME, other, start, new_name="other")
    editor.open("git:/archery/ruleset.yaml?ref=HEAD", SLIP)
    editor.open(ours := files.add("ours.yaml", SLIP))
    editor.sees(ours, "unknown-name")
    editor.write(ours, NOT_OURS["lights.yaml"])
    editor.until(lambda: not editor.problems(ours))
    assert {one.uri for one in editor.published} == {ours.as_uri()}


def test_it_follows_files_that_change_come_and_go(editor, files):
    editor.until(lambda: editor.registrations)
    (watching,) = editor.registrations[0].registrations
    assert watching.method == types.WORKSPACE_DID_CHANGE_WATCHED_FILES
    editor.open(files.moves)
    editor.sees(files.moves)
    game = files.main.read_text()
    files.main.write_text(game.replace("aim:", "eye:"))
    editor.tell_of(files.main)
    editor.sees(files.moves, "unknown-name")
    files.main.write_text(game)
    new = files.add("new/rule.yaml", "extends: ../archery\nremove: [values.nothing]\n")
    editor.tell_of(new.parent, CREATED)
    editor.sees(new, "bad-path")
    editor.sees(files.moves)
    shutil.rmtree(new.parent)
    editor.tell_of(new.parent, DELETED)
    editor.sees(new)
    files.sheet.write_text("extends: ..\nremove: [values.nothing]\n")
    editor.tell_of(files.sheet)
    editor.sees(files.sheet, "bad-path")


def test_with_no_folder_and_no_watching_it_looks_again_when_asked(plain_editor, files):
    editor = plain_editor
    editor.open(files.moves)
    editor.sees(files.moves)
    assert not editor.registrations
    files.main.write_text(files.main.read_text().replace("default: 1", "default: 3"))
    new = files.add("archery/variants/rule.yaml", "extends: ..\nremove: [values.nothing]\n")
    assert "Default: 3" in editor.hover(files.moves, "+ a|im")
    editor.sees(new, "bad-path")


def test_closing_a_file_goes_back_to_what_is_saved(editor, files):
    editor.open(files.moves)
    editor.open(files.main, files.main.read_text().replace("aim:", "eye:"))
    editor.sees(files.moves, "unknown-name")
    editor.close(files.main)
    editor.sees(files.moves)


def test_a_house_rule_in_another_folder_that_is_opened_through_a_link(editor, files, tmp_path):
    rule = tmp_path / "elsewhere" / "rule.yaml"
    rule.parent.mkdir()
    rule.write_text(f'extends: "{files.main.parent}"\nchange: {{values.range_bonus: 3}}\n')
    (tmp_path / "link").symlink_to(rule.parent)
    (tmp_path / "game").symlink_to(files.main.parent)
    editor.add_folder(tmp_path / "link")
    editor.open(main := tmp_path / "game" / "ruleset.yaml")
    editor.replace(main, "range_bonus", "reach")
    editor.sees(tmp_path / "link" / "rule.yaml", "bad-path")
    editor.sees(files.house_rule, "bad-path")
    found = editor.at(types.TEXT_DOCUMENT_DEFINITION, files.moves, "+ a|im")
    assert (found.uri, editor.within(main, found.range)) == (main.as_uri(), "aim")


def test_files_that_were_never_saved(editor, files):
    editor.open("untitled:Untitled-1", "extends: archery\nchange: {values.range_bonus: old + luck}\n")
    editor.sees("untitled:Untitled-1", "unknown-name")
    editor.open(files.main, files.main.read_text().replace("[moves.yaml]", "['*.yaml']"))
    editor.open(new := files.main.with_name("new.yaml"), "values: {luck: 1}\n")
    editor.sees("untitled:Untitled-1")
    editor.sees(new)
    assert "rulewright roll" not in editor.command("roll", "untitled:Untitled-1", "shoot")["text"]


def test_what_a_house_rule_breaks_in_a_bundled_file_is_marked_in_the_house_rule(editor, files):
    editor.open(rule := files.add("rule.yaml", "extends: two-dice-moves\nchange: {actions.move.roll: 3d6}\n"))
    editor.until(lambda: editor.published)
    editor.write(rule, "extends: two-dice-moves\nremove: [actions.move.inputs.stat]\n")
    editor.until(lambda: editor.published[-1].version == editor.versions[rule.as_uri()] and editor.problems(rule))
    assert {one.uri for one in editor.published} == {rule.as_uri()}


def test_text_that_has_been_typed_over_is_not_checked(editor, files):
    game = shutil.copytree(RULESETS / "d20-skirmish", files.folder / "big") / "ruleset.yaml"
    editor.open(game)
    for number in range(40):
        editor.write(game, f"{game.read_text()}\nslip{number}: 1\n")
    editor.write(game, game.read_text())
    editor.sees(game)
    assert len(editor.published) < 10


def test_the_deepest_rules_have_room(editor, files):
    editor.open(
        deep := files.add("deep.yaml", f"actions:\n  sink:\n    effects:\n      depth: {'(1 + ' * 95}d2{')' * 95}\n")
    )
    editor.sees(deep)
    assert "50.0%" in editor.command("odds", deep, "sink")["text"]
    editor.write(deep, f"actions:\n  sink: {{roll: {'(' * 5000}d2{')' * 5000}}}\n")
    editor.sees(deep, "limit")


@pytest.mark.parametrize("seed", seeds(1))
def test_a_game_that_is_typed_in_pieces_gets_an_answer_to_everything(editor, files, seed):
    rng = random.Random(seed)
    whole = rng.choice(sorted((RULESETS / "gallery").glob("*.yaml"))).read_text()
    editor.open(game := files.add("typed/ruleset.yaml", ""))
    for end in sorted(rng.sample(range(len(whole)), 15)):
        typed = whole[:end] + rng.choice(["", "", "{", "'", "[", "\t", ": ", "😀", "\u2028", "\ud83d"])
        editor.write(game, text := typed + rng.choice(["", whole[end + rng.randrange(40) :]]))
        at = types.Position(
            typed.count("\n"), len(typed.rpartition("\n")[2]) + rng.choice([-1, 0, 99]) * bool(typed[-1:] != "\n")
        )
        for method in (types.TEXT_DOCUMENT_COMPLETION, types.TEXT_DOCUMENT_HOVER, types.TEXT_DOCUMENT_DEFINITION):
            editor.request(method, types.METHOD_TO_TYPES[method][2](editor.named(game), at))
        editor.request(
            types.TEXT_DOCUMENT_REFERENCES, types.ReferenceParams(types.ReferenceContext(True), editor.named(game), at)
        )
        editor.fixes(game, types.Range(types.Position(0, 0), at))
        editor.outline(game)
        editor.lenses(game)
        editor.until(lambda: any(one.version == editor.versions[game.as_uri()] for one in editor.published))
        errors = [one.code for one in editor.problems(game) if one.severity == types.DiagnosticSeverity.Error]
        checked = rulewright.check("ruleset.yaml", files={"ruleset.yaml": text})
        assert errors == [one.code for one in checked if one.severity == "error"]
    editor.write(game, whole)
    editor.sees(game)
