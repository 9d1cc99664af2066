"""The terms come from the bundled rulesets, so a game that is added is covered."""

import ast
import re
from functools import cache

import pytest
import yaml

from support import ROOT, RULESETS

# What games are made of, whether or not a bundled one has it as a name.
GAME_WORDS = """
    acrobat acrobatics armour athletics barrow blunder candle champions climb climbing damage DC delver DEX dexterity
    grievous harness initiative masterminds morale mutants pathfinder prone rope stunned swim tightrope TMR vault
"""
# Names in bundled games that the engine has its own use for, such as a key of its JSON or a word of its prose.
OWN_WORDS = """
    gained lost slot
    anchors base build check choice explore failed foes found game impossible kind lead lesser margin modifier moves
    name none notes nothing order otherwise points result rolled run score style target worth
    condition down level number pack passed start word
"""
GAMES = [*sorted(main.parent for main in RULESETS.glob("*/ruleset.yaml"))]
GAMES += [path for path in sorted(RULESETS.glob("*/*.yaml")) if path.parent not in GAMES]


def keys_in(node):
    if isinstance(node, dict):
        yield from node
        yield from keys_in(list(node.values()))
    elif isinstance(node, list):
        for item in node:
            yield from keys_in(item)


def read(path):
    return yaml.load(path.read_bytes(), yaml.BaseLoader)


@cache
def words_of_the_format():
    return {
        key for path in (ROOT / "schemas").glob("*.json") for key in re.findall(r'"(\w+)":', path.read_text("utf-8"))
    }


def names_of(game):
    files = [read(path) for path in ([*game.glob("*.yaml")] if game.is_dir() else [game])]
    keys = {key.lower() for key in keys_in(files) if re.fullmatch(r"[A-Za-z]\w+", key) and not re.match(r"d\d+$", key)}
    return (keys - words_of_the_format() - set(OWN_WORDS.split())) | {game.stem}


def terms_of(game):
    """What is the game's even in a comment. A single word, such as `fall`, is anyone's there."""
    title = read(game / "ruleset.yaml" if game.is_dir() else game)["title"]
    return {title.lower(), *(name for name in names_of(game) if re.search("[-_]", name))}


def terms_in(source, terms):
    lower = source.lower()
    return {term for term in terms if term in lower and re.search(rf"(?<![a-z]){re.escape(term)}s?(?![a-z])", lower)}


def strings_in(source):
    """A rule in Python would have to find what it is about by name."""
    constants = [node.value for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Constant)]
    return {value.lower() for value in constants if isinstance(value, str)}


@pytest.fixture(scope="module")
def engine():
    package = ROOT / "engine" / "rulewright"
    sources = [path.read_text("utf-8") for path in package.rglob("*.py") if "node_modules" not in path.parts]
    assert len(sources) > 100
    return "\n".join(sources), set().union(*map(strings_in, sources))


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.stem)
def test_the_python_names_nothing_of_a_bundled_game(engine, game):
    source, strings = engine
    assert terms_in(source, terms_of(game)) | (strings & names_of(game)) == set()


def test_the_python_has_no_word_of_games(engine):
    assert terms_in(engine[0], GAME_WORDS.lower().split()) == set()


@pytest.mark.parametrize(
    ("game", "source", "noticed"),
    [
        ("d100-acrobatics", "step == near_success", "near_success"),
        ("barrowlight", "# As in Barrowlight.", "barrowlight"),
        ("barrowlight", "sheet['Salves'] -= 1", "salves"),
        ("gallery/death-saves.yaml", "load('death-saves')", "death-saves"),
    ],
)
def test_a_name_would_be_noticed(game, source, noticed):
    game = RULESETS / game
    assert game in GAMES
    assert terms_in(source, terms_of(game)) | (strings_in(source) & names_of(game)) == {noticed}
