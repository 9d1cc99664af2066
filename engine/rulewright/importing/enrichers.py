"""Foundry VTT's markup, such as `@UUID[...]{label}` and `[[/r 1d6]]`, as words, dice and links."""

import re
from itertools import groupby

from rulewright.importing.cells import as_formula
from rulewright.importing.linked import Dice, Link, Phrase, is_only_links, with_labels
from rulewright.notation.dice import spell_plain_dice
from rulewright.notation.formulas import parse_formula
from rulewright.problems import Mistake, Source, Span

# Brackets nest, as in `[[/r (2d6[fire])[lasting]]]`.
_INSIDE = r"(?:[^\[\]]|\[(?:[^\[\]]|\[[^\[\]]{0,200}\]){0,200}+\]){1,1000}+"
_ENRICHER = re.compile(
    rf"(?:\[\[(?:/(?P<command>\w+) ?)?(?P<roll>{_INSIDE})?\]\]"
    rf"|(?:@|&(?=[Rr]eference))(?P<kind>\w+)\[(?P<target>{_INSIDE})\])"
    r"(?:\{(?P<label>[^{}]{0,500})\})?"
)
_ROLL_COMMAND = re.compile(r"r|roll|(?:gm|b|blind|s|self|p|public)r(?:oll)?", re.IGNORECASE)
_ID = re.compile(r"[A-Za-z0-9]{16}")
_FLAVOUR = re.compile(r"\[([^\[\]]*)\]")
_ARITHMETIC = re.compile(r"(?:floor|ceil|round|abs|min|max|dice|[kd][hl]|df?|[-+*/(),!%\d ])+")
_SPELLINGS = (
    (r"(d(\d+))x\2?(?![\w<>=]| \d)", r"\1!"),
    (r"(?<=[\d}])k(?![hl])", "kh"),
    (r"\{([^{},]+,[^{}]+)\}kh1?(?!\d)", r"max(\1)"),
    (r"\{([^{},]+,[^{}]+)\}kl1?(?!\d)", r"min(\1)"),
)
_SETTING = re.compile(r"(\w+)[=:](.*)")
# Settings that only say how Foundry shows a thing.
_UNSAID = ("format", "apply", "average", "options", "showdc", "name", "activity", "immutable")


def phrase_of(text: str) -> Phrase:
    parts: Phrase = []
    position = 0
    for found in _ENRICHER.finditer(text):
        parts += [text[position : found.start()], *_meaning(found)]
        position = found.end()
    phrase: Phrase = []
    for are_words, run in groupby(filter(None, [*parts, text[position:]]), lambda part: isinstance(part, str)):
        pieces = list(run)
        phrase += ["".join(map(str, pieces))] if are_words else pieces
    return phrase if is_only_links(phrase) else with_labels(phrase)


def link_to(uuid: str, label: str) -> str | Link:
    """Words, for a document that cannot be a table."""
    *path, last = uuid.partition("#")[0].split(".")
    title = label if _ID.fullmatch(last) else last
    words = label or title or uuid
    if path[-1:] == ["RollTable"]:
        return Link(last, words, label or last)
    # Before version 11, a link into a compendium did not say what kind of thing it leads to.
    if len(path) == 3 and path[0] == "Compendium":
        return Link(last, words, title, is_table="table" in path[2].lower())
    return words


def formula_of(written: str) -> str | None:
    """Foundry's dice in our spelling; None where they are more than dice and arithmetic."""
    text = _FLAVOUR.sub("", written.partition("#")[0]).strip().lower()
    for theirs, ours in _SPELLINGS:
        text = re.sub(theirs, ours, text)
    # After a die, `x` and one of its faces explodes it; any other number can only be meant to multiply.
    if any(int(face) <= int(sides) for sides, face in re.findall(r"d(\d{1,9})x(\d{1,9})", text)):
        return None
    formula = re.sub(r"\b1?d(\d{2,4})\b", _with_real_sides, as_formula(text) or text)
    try:
        parse_formula(Span(Source("", b""), 0, 0, formula))
    except Mistake:
        return None
    return formula if _ARITHMETIC.fullmatch(formula) else None


def _with_real_sides(die: re.Match[str]) -> str:
    """Foundry's d66 has 66 sides."""
    spelt = spell_plain_dice(1, int(die[1]))
    return spelt if "(" in spelt else die[0]


def _meaning(found: re.Match[str]) -> Phrase:
    command, roll, kind, target, label = (group or "" for group in found.groups())
    if kind in ("UUID", "Embed"):
        return [link_to(target.split(" ")[0] if kind == "Embed" else target, label)]
    if kind in ("Compendium", "RollTable") or _ID.fullmatch(target.partition("#")[0]):
        return [link_to(f"{kind}.{target}", label)]
    if kind:
        return [_labelled(_settings(target), label)]
    if command and not _ROLL_COMMAND.fullmatch(command):
        return [_labelled(f"{_settings(roll)} {command}".strip(), label)]
    if command:
        return [_labelled(_without_brackets(roll.partition("#")[0]), label)]
    if formula := formula_of(roll):
        flavours = " ".join(_FLAVOUR.findall(roll))
        return [Dice(formula), f" {label or flavours}".rstrip()]
    return [_labelled(_without_brackets(roll), label) or found[0]]


def _labelled(words: str, label: str) -> str:
    """A label stands for the words, unless it hides a figure."""
    if not label or set(re.findall(r"\d+", words)) <= set(re.findall(r"\d+", label)):
        return label or words
    return f"{label} ({words})"


def _without_brackets(text: str) -> str:
    return " ".join(re.sub(r"[\[\]{}]", " ", text).split())


def _settings(text: str) -> str:
    """An abbreviation and its figure go first: `type:lore|tn:20|secret:true` is `TN 20 lore secret`."""
    words: list[str] = []
    for piece in text.split("|") if "|" in text else re.findall(r'(?:"[^"]*"|\S)+', text):
        key, value = setting.groups() if (setting := _SETTING.fullmatch(piece.replace('"', ""))) else ("", piece)
        if 0 < len(key) <= 2 and value.isdecimal():
            words.insert(0, f"{key.upper()} {value}")
        elif key.lower() not in _UNSAID and value != "false":
            words.append(key if value == "true" else f"{key} {value}" if value.isdecimal() else value)
    return _without_brackets(" ".join(words))
