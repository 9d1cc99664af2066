"""A few servers serve all the tests, each of which has folders of its own."""

import pytest

from editors import Editor

GAME = """\
title: Archery
include: [moves.yaml]
inputs:
  aim: {type: integer, default: 1}
  nerve: {type: integer, min: 0, max: 5, default: 2}
values:
  range_bonus: 2
tables:
  weather:
    die: d6
    rows: {1-3: 0, 4-6: 1}
  price:
    rows: {arrow: 1, bow: 20}
"""
MOVES = """\
actions:
  shoot:
    inputs:
      distance: {type: integer, min: 1, max: 4}
    roll: 2d6 + aim + range_bonus - distance
    outcomes:
      miss: {at: 6 or less}
      hit:
        at: 7+
        effects:
          harm: roll - 6
          splinters: d4 + nerve
examples:
  a near thing:
    action: shoot
    inputs: {distance: 3}
    dice: [3, 4, 1]
    expect: {outcome: hit}
"""
HOUSE_RULE = "title: Long shots\nextends: ../archery\nchange:\n  values.range_bonus: old + 1\n"
BORROWER = "use:\n  ../archery: [range_bonus]\nactions:\n  throw: {roll: d6 + range_bonus}\n"


class Files:
    """A game in two files, a house rule on it, a game that borrows from it, and a sheet."""

    def __init__(self, folder):
        self.folder = folder
        self.main = self.add("archery/ruleset.yaml", GAME)
        self.moves = self.add("archery/moves.yaml", MOVES)
        self.house_rule = self.add("our table/très loin.yaml", HOUSE_RULE)
        self.borrower = self.add("darts/ruleset.yaml", BORROWER)
        self.sheet = self.add("archery/sheets/mira.yaml", "name: Mira\naim: 2\nnerve: 3\n")

    def add(self, name, text):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text.encode())
        return path


@pytest.fixture
def files(tmp_path):
    return Files(tmp_path / "jeux d'été #1")


@pytest.fixture(scope="session")
def editors():
    started = {}

    def editor(like, encoding=None, **options):
        if like not in started:
            started[like] = Editor(like, encoding, options)
        return started[like]

    yield editor
    assert [one.quit() for one in started.values()] == [0] * len(started)


@pytest.fixture
def editor(editors, files):
    """It watches files, and has the folder open."""
    editor = editors("visual-studio-code", showsResults=True)
    editor.add_folder(files.folder)
    yield editor
    editor.clear()


@pytest.fixture
def plain_editor(editors):
    """It counts in UTF-8, watches nothing, and has no folder."""
    yield (editor := editors("neovim@v0.7.0", "utf-8"))
    editor.clear()


@pytest.fixture
def third_editor(editors):
    """It counts in UTF-32."""
    yield (editor := editors("emacs", "utf-32"))
    editor.clear()
