"""The code lenses, and their commands."""

import asyncio
import shlex
import shutil
import sys

import pytest
from lsprotocol import types
from pygls.exceptions import JsonRpcException

from rulewright.api import read
from rulewright.editing.trials import Trial
from rulewright.loading.locations import bundled
from rulewright.lsp.worker import Worker
from support import RULESETS


def lenses(editor, file):
    editor.open(file)
    return [(one.command.title, one.command.command, *one.command.arguments) for one in editor.lenses(file)]


def test_lenses_stand_above_actions_and_tables_that_roll(editor, files):
    rule = files.add(
        "rule.yaml", "extends: archery\nchange:\n  actions.shoot.roll: old + 1\n  actions.shoot.title: Go\n"
    )
    for file, name in ((files.moves, "shoot"), (files.main, "weather"), (rule, "shoot")):
        uri = file.as_uri()
        assert lenses(editor, file) == [("Roll", "rulewright.roll", uri, name), ("Odds", "rulewright.odds", uri, name)]


@pytest.mark.parametrize(
    ("command", "file", "name"),
    [
        ("roll", "archery/moves.yaml", "shoot"),
        ("odds", "our table/très loin.yaml", "shoot"),
        ("roll", "archery/ruleset.yaml", "weather"),
        ("roll", "pig.yaml", "turn"),
        ("roll", "oathbound/vows.yaml", "milestone"),
    ],
)
def test_the_command_line_that_is_shown_prints_the_same(editor, files, run, monkeypatch, command, file, name):
    shutil.copy(RULESETS / "gallery" / "pig.yaml", files.folder)
    if file.startswith("oathbound"):
        shutil.copytree(RULESETS / "oathbound", files.folder / "oathbound")
    editor.open(files.folder / file)
    shown = editor.command(command, files.folder / file, name)
    printed, _, notes = shown["text"].rpartition("\n\n")
    monkeypatch.chdir(files.folder)
    status, out, _ = run(*shlex.split(notes.partition("from the saved files: rulewright ")[2]))
    assert (status, out, shown["title"]) == (0, printed + "\n", f"{command.capitalize()}: {name}")
    assert not editor.messages


def test_a_command_uses_the_unsaved_text_and_is_shown_where_the_client_would_not(plain_editor, files):
    plain_editor.open(files.moves, files.moves.read_text().replace("2d6 +", "100 +"))
    shown = plain_editor.command("roll", files.moves, "shoot")
    assert "roll: 99" in shown["text"]
    assert "Tried with Distance 4" in shown["text"]
    assert [one.message for one in plain_editor.messages] == [shown["text"]]


def test_a_command_that_cannot_be_carried_out_says_why(editor, files):
    editor.open(files.moves)
    assert "Did you mean `shoot`?" in editor.command("roll", files.moves, "shot")["text"]
    editor.replace(files.moves, "+ aim", "+ aimm")
    assert "Nothing is called `aimm`" in editor.command("odds", files.moves, "shoot")["text"]
    assert "does not look like a rule file" in editor.command("roll", files.sheet, "shoot")["text"]
    with pytest.raises(JsonRpcException, match="takes a URI and a name"):
        editor.request(types.WORKSPACE_EXECUTE_COMMAND, types.ExecuteCommandParams("rulewright.roll"))


def test_long_odds_give_way_to_typing_and_can_be_cancelled(editor, files):
    # The dice are far too many for exact odds, and each roll of an estimate throws them all.
    editor.open(
        game := files.add(
            "game.yaml", "actions:\n  slow: {effects: {sum: 5000d100kh2500}}\n  quick: {effects: {sum: d2}}\n"
        )
    )
    editor.sees(game)
    params = types.ExecuteCommandParams("rulewright.odds", [game.as_uri(), "slow"])
    odds = editor.client.protocol.send_request(types.WORKSPACE_EXECUTE_COMMAND, params, msg_id="slow")
    assert "50.0%" in editor.hover(game, "qu|ick")
    editor.replace(game, "d2", "d2 + slip")
    editor.sees(game, "unknown-name")
    assert not odds.done()
    editor.client.protocol.notify(types.CANCEL_REQUEST, types.CancelParams("slow"))
    editor.until(odds.done)
    assert odds.exception().code == types.LSPErrorCodes.RequestCancelled
    editor.replace(game, " + slip", "")
    assert "50.0%" in editor.command("odds", game, "quick")["text"]


def test_a_long_job_ends_once_it_is_cancelled():
    turns = []

    def endless(give_way):
        while True:
            turns.append(give_way())

    async def cancel_it():
        worker = Worker()
        job = asyncio.create_task(worker.do_long(endless))
        while not await worker.do(lambda: len(turns)):
            pass
        job.cancel()
        await asyncio.wait([job])
        return [await worker.do(lambda: len(turns)) for _ in range(3)]

    assert len(set(asyncio.run(cancel_it()))) == 1


def test_without_its_extra_it_says_how_to_install_that(run, monkeypatch):
    monkeypatch.setitem(sys.modules, "pygls", None)
    status, out, err = run("lsp", "--stdio")
    assert (status, out) == (2, "")
    assert 'pip install ".[lsp]"' in err


def test_an_action_with_an_input_of_each_type_is_given_one_that_fits(load):
    inputs = ", ".join(f"{kind}_input: {{type: {kind}}}" for kind in ("integer", "number", "flag", "text", "dice"))
    uses = "{integer_input} {number_input} {flag_input} {text_input} {dice_input}"
    ruleset = load(f"actions:\n  act:\n    inputs: {{{inputs}}}\n    text: It took {uses}.\n")
    assert any("It took 10 10" in line for line in Trial(ruleset, "act").roll().lines)


@pytest.mark.parametrize("name", ["barrowlight", "d20-skirmish", "oathbound"])
def test_every_action_of_a_game_with_characters_and_lists_gets_all_its_inputs(name):
    ruleset = read(bundled()[name]).ruleset
    for action in ruleset.actions:
        trial = Trial(ruleset, action)
        assert ruleset.prepared(action, trial.inputs()).participants.individuals
