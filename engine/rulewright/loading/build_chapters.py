"""Builds the chapters, with what each name in them stands for."""

from rulewright.loading.build_values import ValueBuilder
from rulewright.loading.schema import SECTIONS
from rulewright.loading.tree import Element, Mapping, Scalar, entries_of, items_of, key_of
from rulewright.model.chapters import RESTS, Chapter, Rest
from rulewright.model.passages import Passage
from rulewright.model.rules import Rules
from rulewright.model.values import Thing
from rulewright.notation.words import fold_name, fold_word
from rulewright.problems import Code, Mistake, Span
from rulewright.problems.hints import write
from rulewright.problems.wording import quoted, suggest


def build_chapters(section: Element | None, rules: Rules, values: ValueBuilder) -> tuple[Chapter, ...]:
    places: dict[Passage | Thing | Rest, tuple[Scalar, Span]] = {}
    for title, part in ((title, part) for title, node in entries_of(section) for part in items_of(node)):
        with values.report.catching(part.span):
            if not (one := _part(part, rules, values)):
                continue
            first = places[one][1] if one in places else None
            if not first or (part.span.house_rule and not first.house_rule):
                places.pop(one, None)
                places[one] = title, part.span
            elif part.span.house_rule or not first.house_rule:
                message = f"{quoted(part.span.text)} already has its place ({first.where}), and is printed only there."
                values.report.warning(part.span, Code.REPEATED_KEY, message, "Keep one of the two.")
    contents: dict[Scalar, list[Passage | Thing | Rest]] = {}
    for one, (title, _) in places.items():
        contents.setdefault(title, []).append(one)
    return tuple(Chapter(title.text, title.span, tuple(parts)) for title, parts in contents.items())


def _part(node: Element, rules: Rules, values: ValueBuilder) -> Passage | Thing | Rest | None:
    if isinstance(node, Mapping):
        return values.passage(node.get("rule"))
    return _named(node, rules) if isinstance(node, Scalar) and values.typed(node) else None


def _named(item: Scalar, rules: Rules) -> Thing | Rest | None:
    key = key_of(item)
    if found := rules.names.get(key) or next((rest for rest in RESTS if rest == key), None):
        return found
    removals = (one for one in rules.amendments if one.kind == "removed" and item.span.source not in one.known_to)
    is_removed = any(fold_name(one.keys[-1].partition("(")[0]) == key for one in removals)
    if is_removed or key in rules.left_out or key in rules.lost_anywhere:
        return None
    message = f"No action, value, table, ladder or input is called {quoted(item.text)}."
    raise Mistake(Code.UNKNOWN_NAME, message, _hint(item, rules))


def _hint(item: Scalar, rules: Rules) -> str | None:
    key, word, things = key_of(item), fold_word(item.text), rules.names.values()
    if titled := [thing for thing in things if word in (fold_word(thing.title), fold_word(thing.name))]:
        return write(titled[0].name, "Write its name, `{}`.")
    if word in rules.characters:
        return "Write `characters`, for all of them."
    if owner := next((one for one in rules.actions.values() if any(part.key == key for part in one.parts())), None):
        return f"It is part of `{owner.name}`, and is printed with that."
    if key in SECTIONS:
        return "Name each one. Only `inputs` and `characters` stand for a whole section."
    if len(word.split()) > 3:
        return "Put your own words after `- rule: `."
    return suggest(item.text, [*(thing.name for thing in things), *RESTS])
