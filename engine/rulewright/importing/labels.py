"""Which of a game's inputs a label means."""

from collections.abc import Mapping

from rulewright.importing.phrases import PLACE
from rulewright.importing.stats import NAME, NOTES, words_of
from rulewright.model.rules import Input, Rules
from rulewright.notation.syntax import Name
from rulewright.notation.words import fold_name
from rulewright.problems import UsageError
from rulewright.problems.wording import quoted, suggest

# How sure a match is, the surest first.
MAPPED, BY_NAME, BY_TITLE, SHORTENED = range(4)


class Labels:
    def __init__(self, rules: Rules, mapped: Mapping[str, str]) -> None:
        self.inputs = [one for one in rules.inputs.values() if not one.shared]
        self.mapped = {words_of(column): _input_called(name, rules) for column, name in mapped.items()}
        self.spelt: dict[str, dict[Input, int]] = {}
        for one in self.inputs:
            for label in filter(None, [one.notes.title, *(text for text in one.printed_as if PLACE not in text)]):
                self.spelt.setdefault(words_of(label), {})[one] = BY_TITLE
            self.spelt.setdefault(words_of(one.name), {})[one] = BY_NAME
        self._meant: dict[str, dict[Input, int]] = {}

    @property
    def known(self) -> set[str]:
        return {*self.spelt, *self.mapped}

    def is_mapped(self, column: str) -> bool:
        return words_of(column) in self.mapped

    def meant_by(self, column: str) -> dict[Input, int]:
        """Several only if they are lists, each of which takes the words that it can hold."""
        if column not in self._meant:
            self._meant[column] = self._find(words_of(column))
        return self._meant[column]

    def _find(self, words: str) -> dict[Input, int]:
        if words in self.mapped:
            return {wanted: MAPPED} if (wanted := self.mapped[words]) else {}
        found = self.spelt.get(words) or {one: SHORTENED for one in self.inputs if _is_short_for(words, one)}
        if all(one.contents and rank < SHORTENED for one, rank in found.items()):
            return found
        best = {one: rank for one, rank in found.items() if rank == min(found.values())}
        return best if len(best) == 1 else {}

    def starts_from(self, wanted: Input) -> Input | None:
        """The input that is its whole `default`, if that has none: a bestiary gives the most, not what is left."""
        key = wanted.default.key if isinstance(wanted.default, Name) else None
        return next((one for one in self.inputs if one.key == key and not one.default), None) if key else None


def _input_called(name: str, rules: Rules) -> Input | None:
    if (wanted := rules.inputs.get(fold_name(name))) and wanted.shared:
        raise UsageError(f"`{wanted.name}` is `shared`, so no character can give it.")
    if not wanted and fold_name(name) not in ("", NAME, NOTES):
        hint = suggest(name, [*(one.name for one in rules.inputs.values()), NAME, NOTES])
        raise UsageError(f"The game has no top-level input called {quoted(name)}.", hint)
    return wanted


def _is_short_for(words: str, wanted: Input) -> bool:
    """By initials, either way round; by the first three letters of a word; or with the input's unit in brackets."""
    name, title = words_of(wanted.name), words_of(wanted.notes.title or wanted.name)
    if wanted.unit and words.endswith(")"):
        label, _, unit = words.removesuffix(")").partition("(")
        is_its_unit = unit.strip() in (wanted.unit, wanted.unit.singular, wanted.unit[0] + wanted.unit[-1])
        return is_its_unit and label.strip() in (name, title)
    if " " in words:
        return _initials(words) == name and (title == name or words.split()[0] == title.split()[0])
    if len(words) == 3 and any(" " not in one and len(one) > 5 and one.startswith(words) for one in (name, title)):
        return True
    return len(words) > 1 and words in (_initials(name), _initials(title))


def _initials(words: str) -> str:
    return "".join(word[0] for word in words.split())
