"""The names that stand outside formulas: where they are defined, in paths, on sheets and in examples."""

import re
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from rulewright.editing.names.links import LISTED_EFFECTS, OF_ENTRIES, TOP_LEVEL, Game, Meaning, Spot
from rulewright.editing.names.scalars import Route, Written
from rulewright.loading.borrowing import NAMED_SECTIONS
from rulewright.loading.tree import Element, Mapping, Scalar, entries_of
from rulewright.model.rules import Action, Input
from rulewright.notation.words import fold_name, fold_word
from rulewright.problems import Span

_NAME = re.compile(r"[^\s.,()\[\]]+")
_EVERY_ROW = re.compile(r"all\s*\(\s*[^\s()]+\s*\)", re.IGNORECASE)
_GOALS = ("best", "least")
_OF_A_RESULT = ("expect", "means", *_GOALS)
_OF_PLACES = ("inputs", "after", "for", "against", *_OF_A_RESULT)

# A name, or the place where it is defined.
Meant = Meaning | Spot


def names_in(span: Span) -> list[Span]:
    """Of a key such as `half(x)`, `crowd.2.HP` or `me[stat]`."""
    return [span.part(*found.span()) for found in _NAME.finditer(span.text, span.start, span.end or len(span.text))]


class KeyReader:
    """For one file. `lender` gives the root of the game that an entry of `use` names."""

    def __init__(self, game: Game, file: Element, lender: Callable[[str], Path | None] = lambda _: None) -> None:
        self.game, self.rules = game, game.rules
        sections = {key.text: entries_of(node) for key, node in entries_of(file)}
        self._lenders = {fold_name(key.text): lender(key.text) for key, _ in sections.get("use", ())}
        self._actions = {
            fold_name(key.text): self.rules.actions.get(fold_name(named.text))
            for key, example in sections.get("examples", ())
            if isinstance(example, Mapping) and isinstance(named := example.get("action"), Scalar)
        }
        self._renamed_loans = {
            (fold_name(source.text), fold_name(ours.text))
            for source, loans in sections.get("use", ())
            for ours, theirs in entries_of(loans)
            if isinstance(theirs, Scalar) and theirs.text
        }

    def action_of(self, example: str) -> Action | None:
        return self._actions.get(example)

    def defined_at(self, route: Route) -> Meaning | None:
        match route:
            case (section, name) if section in NAMED_SECTIONS:
                return self.game.meaning(TOP_LEVEL, name)
            case ("actions", action, "inputs" | "values" | "do", name):
                return self.game.own(action, name)
            case ("actions", action, "outcomes", outcome, "do", name):
                return self.game.own(action, name, outcome)
            case ("actions", action, "effects", name) | ("actions", action, "outcomes", _, "effects", name):
                return self.game.effect(action, name)
            case ("effects", name):
                return self.game.meaning(LISTED_EFFECTS, name)
            case ("inputs", _, "each", name) | ("actions", _, "inputs", _, "each", name):
                return self.game.meaning(OF_ENTRIES, name)
            case ("use", _, name):
                return self.game.meaning(TOP_LEVEL, name)
        return None

    def is_a_definition(self, written: Written) -> bool:
        return written.is_key and not written.is_on_the_way and bool(self.defined_at(written.route))

    def meanings_in(self, written: Written) -> Iterator[tuple[Span, Meant]]:
        spans, route = names_in(written.span), written.route
        if not spans:
            return
        if route[0] == "use" and route[1:] and (route[2:] or not written.is_key):
            yield from ((spans[0], meaning) for meaning in self._of_a_loan(written, fold_name(spans[0].written)))
        elif written.is_key and (defined := self.defined_at(route)):
            yield spans[0], defined
            yield from ((span, self.game.parameter(defined, span.written)) for span in spans[1:])
        elif written.is_key and route[0] == "actions" and route[-2:-1] in (("set",), ("again",)):
            # Checking binds the key that takes effect, and a path leads to it.
            names = (span for span in spans if span.written.isidentifier())
            yield from ((span, self.game.meaning(tuple(map(fold_word, route)), span.written)) for span in names)
        elif written.is_key and route[0] == "chapters":
            if route[2:] and route[2] != "rule":
                yield spans[0], self.game.meaning(TOP_LEVEL, route[2])
        elif written.is_key:
            # With keys under it, one in a list is an entry's word.
            if not (written.has_keys_under_it and written.is_in_a_list):
                yield from self._last_of(spans, self.along(route, written.is_in_a_list))
        elif route[0] == "examples" and route[2:] in (("best",), ("least",), ("for",), ("against",)):
            yield from self._last_of(spans, self.along((*route, fold_name(written.span.text))))
        elif _EVERY_ROW.fullmatch(written.span.text) and self._gives_a_list(route):
            yield spans[1], self.game.meaning(TOP_LEVEL, spans[1].written)
        elif self._names_a_thing(written):
            yield spans[0], self.game.meaning(TOP_LEVEL, written.span.text)

    def along(self, route: Route, is_in_a_list: bool = True) -> Sequence[Meant | None]:
        """What each name stands for in the keys that lead into a sheet, an example or a list that is written out."""
        match route:
            case ("characters", _, *keys) | ("examples", _, "sheet", *keys):
                return list(self._on_a_sheet(_parted(keys)))
            case ("examples", example, key, *keys) if (
                key in _OF_PLACES and keys and (action := self.action_of(example))
            ):
                return list(self._from(action, _parted(keys), key))
            case (*above, name) if is_in_a_list and {"default", "set"} & set(above):
                return [self.game.meaning(OF_ENTRIES, name)] * any(name in one.each for one in self.rules.lists)
        return []

    def _last_of(self, spans: list[Span], meanings: Sequence[Meant | None]) -> Iterator[tuple[Span, Meant]]:
        for span, meaning in zip(reversed(spans), reversed(meanings), strict=False):
            if meaning and meaning.key == fold_name(span.written):
                yield span, meaning

    def _gives_a_list(self, route: Route) -> bool:
        name = _parted(route)[-2 if route[-1] == "default" else -1]
        return any(one.key == name for one in self.rules.lists)

    def _names_a_thing(self, written: Written) -> bool:
        name = fold_name(written.span.text)
        match written.route:
            case ("chapters", _) | ("examples", _, "action"):
                return name in self.rules.names
            case (*holder, "choices" | "list") if name in self.rules.tables or name in self.rules.ladders:
                return not written.is_in_a_list and bool(self.defined_at(tuple(holder)))
        return False

    def _of_a_loan(self, written: Written, name: str) -> Iterator[Meaning]:
        is_renamed = written.route[1:] in self._renamed_loans
        if written.is_key or not is_renamed:
            yield self.game.meaning(TOP_LEVEL, name)
        if not (written.is_key and is_renamed) and (root := self._lenders.get(written.route[1])):
            yield Meaning(root, TOP_LEVEL, name)

    def _from(self, action: Action, names: list[str], under: str) -> Iterator[Meant | None]:
        first, *rest = names
        results, analysis = self.game.analysis.results.get(action), self.game.analysis
        if under in _GOALS and results and not rest and fold_word(first) in results.outcomes:
            yield None
        elif under in _OF_A_RESULT and results and not rest and first in results.effects:
            yield self.game.effect(action.name, first)
        elif under == "expect":
            yield None
        elif under == "inputs" and (steps := analysis.questions_called(action, ".".join(names))):
            yield from [self.game.meaning(TOP_LEVEL, first)] * len(rest)
            yield self.game.spot(steps[0].span)
        elif first in action.inputs or any(one.key == first and analysis.call_of_new(one) for one in action.all_steps):
            yield self.game.own(action.name, first)
            yield from self._within(action.inputs.get(first), rest)
        else:
            yield from self._on_a_sheet(names)

    def _on_a_sheet(self, names: list[str]) -> Iterator[Meant | None]:
        if names and (wanted := self.rules.inputs.get(names[0])):
            yield self.game.meaning(TOP_LEVEL, names[0])
            yield from self._within(wanted, names[1:])
        elif names:
            yield None
            yield from self._on_a_sheet(names[1:]) if names[0].isdecimal() else [None] * len(names[1:])

    def _within(self, holder: Input | None, names: list[str]) -> Iterator[Meant | None]:
        """With no holder, they are newcomers."""
        if not holder or holder.holds_characters:
            return self._on_a_sheet(names)
        kept = {key for one in ([holder] if holder.contents else self.rules.lists) for key in one.each}
        return (self.game.meaning(OF_ENTRIES, name) if name in kept else None for name in names)


def _parted(keys: Sequence[str]) -> list[str]:
    return [name.strip() for key in keys for name in key.split(".")]
