"""An author's text before any roll, with blanks where a roll would fill it in."""

import re
from typing import TYPE_CHECKING

from rulewright.built_ins.texts import AN, CAPITAL
from rulewright.model.characters import Group
from rulewright.model.rules import ME
from rulewright.model.showing import show_value
from rulewright.notation.syntax import Call, IfElse, Name, Node, Text
from rulewright.reports.links import capitalised, unlinked
from rulewright.reports.prose.phrases import OPEN

if TYPE_CHECKING:
    from rulewright.reports.prose.formulas import Prose

BLANK = "___"
_HAS_AN_ARTICLE = ("(a roll on ", "(the ")
_FIGURES = re.compile(r"-?\d*d?[\d.]+( [-+] \d*d?[\d.]+)*")


def text_in_words(node: Text, prose: "Prose") -> str:
    """A blank says in brackets what fills it, unless the word beside it does."""
    text = ""
    for part, following in zip(node.parts, [*node.parts[1:], ""], strict=True):
        words = part if isinstance(part, str) else _placeholder(part, prose)
        if isinstance(part, Node) and prose.references.get(part) is ME and text.rstrip()[-1:] in ".!?":
            words = capitalised(words)
        elif isinstance(part, Node) and _is_said_beside(words, text, following):
            named = prose.in_place(part)
            words = prose.mention(prose.references[named], BLANK) if isinstance(named, Name) else BLANK
        text += words
    return (
        text[1:-1]
        if len(node.parts) == 1 and isinstance(node.parts[0], Node) and text.startswith("(a roll on ")
        else text
    )


def with_bare_blanks(node: Node, prose: "Prose") -> str:
    """For a heading, which has only to tell one text from another."""
    if not isinstance(node, Text):
        return prose.say(node)
    said = (
        part if isinstance(part, str) else None if prose.constant(part) is None else _placeholder(part, prose)
        for part in node.parts
    )
    return "".join(BLANK if words is None else words for words in said)


def _is_said_beside(blank: str, before: str, after: str | Node) -> bool:
    if not (found := re.fullmatch(r"\((.+?)(?: \[.*\])?\)", unlinked(blank))):
        return False
    name = re.escape(found[1])
    is_next = isinstance(after, str) and re.match(rf" {name}(?!\w)", after, re.IGNORECASE)
    # A word before it could be a verb that is only spelt like it.
    return bool(is_next or (name.isupper() and re.search(rf"(?<!\w){name} $", before)))


def _placeholder(node: Node, prose: "Prose") -> str:
    """Figures, dice and the actor read as part of the sentence."""
    if (value := prose.constant(node)) is not None:
        return prose.figure(value).words if isinstance(value, Group) else show_value(value)
    node = prose.in_place(node)
    if isinstance(node, Call) and prose.references[node.name] in (AN, CAPITAL):
        words = _placeholder(prose.analysis.arguments[node][0][1], prose)
        if prose.references[node.name] is CAPITAL:
            return capitalised(words)
        return words if words.startswith(_HAS_AN_ARTICLE) else f"a(n) {words}"
    if isinstance(node, IfElse) and (either := _one_of_two_texts(node, prose)):
        return either
    words = prose.say(node)
    is_plain = prose.references.get(node) is ME or isinstance(node, Text) or _FIGURES.fullmatch(words)
    return words if is_plain else f"({words})"


def _one_of_two_texts(node: IfElse, prose: "Prose") -> str | None:
    usual, other = prose.constant(node.body), prose.constant(node.orelse)
    if not (isinstance(usual, str) and isinstance(other, str)):
        return None
    if not other:
        return f"(if {prose.condition(node.test).at(OPEN)}: “{usual}”)"
    unless = prose.denial(node.test).at(OPEN)
    if not usual:
        return f"(if {unless}: “{other}”)"
    return f"{usual} (or, if {unless}, {other if other.isalpha() else f'“{other}”'})"
