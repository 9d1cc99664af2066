"""Builds the chapters of all the files."""

from typing import get_args

from rulewright.loading.build_values import ValueBuilder
from rulewright.loading.files import Document
from rulewright.loading.tree import Mapping, Scalar, entries_of, items_of, key_of
from rulewright.model.chapters import Chapter, Rest
from rulewright.model.passages import Passage
from rulewright.model.rules import Rules
from rulewright.model.values import Thing
from rulewright.notation.words import fold_word


def build_chapters(documents: list[Document], rules: Rules, values: ValueBuilder) -> tuple[Chapter, ...]:
    found: dict[str, tuple[Scalar, list[Passage | Thing | Rest]]] = {}
    for title, node in (entry for one in documents for file in one.trees for entry in entries_of(file.get("chapters"))):
        contents = found.setdefault(fold_word(title.text), (title, []))[1]
        for item in items_of(node):
            if isinstance(item, Mapping):
                contents += filter(None, [values.passage(item.get("rule"))])
            elif isinstance(item, Scalar):
                key = key_of(item)
                contents += [rules.names[key]] if key in rules.names else [one for one in get_args(Rest) if one == key]
    return tuple(Chapter(title.text, title.span, tuple(contents)) for title, contents in found.values())
