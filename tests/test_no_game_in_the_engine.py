import re

import yaml

from support import ROOT, RULESETS

GAME_WORDS = [
    "athletics",
    "acrobatics",
    "acrobat",
    "DEX",
    "dexterity",
    "TMR",
    "DC",
    "blunder",
    "grievous",
    "tightrope",
    "vault",
    "climb",
    "climbing",
    "swim",
    "damage",
    "prone",
    "initiative",
    "stunned",
    "harness",
    "rope",
    "mutants",
    "masterminds",
    "champions",
    "pathfinder",
]


def compound_names(node):
    """The names with an underscore that a bundled file defines; single words such as `total` are anyone's."""
    if isinstance(node, dict):
        yield from (key for key in node if re.fullmatch(r"[a-z]+(_[a-z]+)+", key))
        for value in node.values():
            yield from compound_names(value)


def terms_in(text):
    files = [yaml.load(path.read_bytes(), yaml.BaseLoader) for path in RULESETS.glob("d*/*.yaml")]
    terms = {*GAME_WORDS, *(name for file in files for name in compound_names(file))}
    return set(re.findall(rf"(?<![a-z])(?:{'|'.join(terms)})(?![a-z])", text, re.IGNORECASE))


def test_the_python_names_no_term_of_either_game():
    source = "\n".join(path.read_text(encoding="utf-8") for path in (ROOT / "engine").rglob("*.py"))
    assert len(source) > 100_000
    assert terms_in(source) == set()


def test_a_term_would_be_noticed():
    assert terms_in("if step == 'near_success' and base_dc > 1") == {"near_success", "dc"}
