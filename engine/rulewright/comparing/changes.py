"""The rules that differ between two rulesets, and the actions that they reach."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from typing import Literal, NamedTuple

from rulewright.checking.analysis import Analysis
from rulewright.comparing.counterparts import Counterparts, Side
from rulewright.comparing.needs import brought_in_by, listed_from
from rulewright.comparing.order import order_matters_at, shown_by_first_cell
from rulewright.comparing.outline import Part, outline, outline_of
from rulewright.model.questions import choices_from
from rulewright.model.rules import Action
from rulewright.model.values import Table, Thing
from rulewright.notation.ranges import meaning_of_key
from rulewright.notation.words import fold_name, fold_word, join_path


class RuleChange(NamedTuple):
    keys: tuple[str, ...]
    kind: Literal["added", "removed", "changed"]
    old: str | None
    new: str | None

    @property
    def path(self) -> str:
        return join_path(*self.keys)


class Difference(NamedTuple):
    changes: list[RuleChange]
    actions: list[str]


def compare(old: Analysis, new: Analysis) -> Difference:
    walk = _Walk(old, new)
    changes = list(walk.changes())
    if changes and old.rules.borrowed.unseen and new.rules.borrowed.unseen:
        # Sources that trade places are no difference. But one that there is reads best source by source.
        walk = _Walk(old, new)
        walk.counterparts.match_by_source()
        changes = list(walk.changes())
    actions = (action for analysis in (old, new) for action in _reached(analysis, changes, walk.changed_unseen))
    reached = {action.key: action.name for action in actions}
    in_order = dict.fromkeys([*new.rules.actions, *old.rules.actions])
    return Difference(changes, [reached[name] for name in in_order if name in reached])


class _Walk:
    """Through the outlines of both rulesets, side by side."""

    def __init__(self, old: Analysis, new: Analysis) -> None:
        self.old, self.new = Side(old), Side(new)
        self.counterparts = Counterparts(self.old, self.new)
        # The keys whose order matters in these rules.
        self.placed = order_matters_at(old) | order_matters_at(new)
        self.shown_by_first_cell = shown_by_first_cell(old) | shown_by_first_cell(new)
        self.changed_unseen: list[Thing] = []

    def changes(self) -> Iterator[RuleChange]:
        yield from self._among(outline(self.old.rules), outline(self.new.rules), ())
        for key, table in self.new.rules.tables.items():
            yield from self._of_columns(self.old.rules.tables.get(key), table, ("tables", table.name))
        for old, new in self.counterparts.pairs():
            keys = "use", new.name
            found = [*self._between(outline_of(old), outline_of(new), keys), *self._of_columns(old, new, keys)]
            self.changed_unseen += [old, new] * bool(found)
            yield from found
        removed, added = self.counterparts.unmatched()
        self.changed_unseen += removed + added
        yield from (change for thing in removed for change in _whole(outline_of(thing), "removed", ("use",)))
        yield from (change for thing in added for change in _whole(outline_of(thing), "added", ("use",)))

    def _of_columns(self, old: Thing | None, new: Thing, keys: tuple[str, ...]) -> Iterator[RuleChange]:
        """The outline has each cell under its column, and so not the order of the columns."""
        if not (isinstance(old, Table) and isinstance(new, Table) and old.columns and new.columns):
            return
        before, after = (
            [Part(key.text, fold=meaning_of_key, key_span=key) for key in one.keys.values()]
            for one in (old.columns, new.columns)
        )
        has_another_first = before[0].identity != after[0].identity and {old, new} & self.shown_by_first_cell
        if has_another_first or self._are_reordered(before, after):
            yield RuleChange((*keys, "columns"), "changed", *(f"[{_keys(side)}]" for side in (before, after)))

    def _among(self, old: Sequence[Part], new: Sequence[Part], above: tuple[str, ...]) -> Iterator[RuleChange]:
        before, after = _by_identity(old), _by_identity(new)
        for identity in before | after:
            one, other = before.get(identity), after.get(identity)
            if one and other:
                yield from self._between(one, other, (*above, other.key))
            elif other:
                yield from _whole(other, "added", above)
            elif one:
                yield from _whole(one, "removed", above)

    def _between(self, old: Part, new: Part, keys: tuple[str, ...]) -> Iterator[RuleChange]:
        if old.replaced and new.replaced:
            yield from self._between(old.replaced, new.replaced, keys)
        if sides := self._as_they_differ(old, new):
            yield RuleChange(keys, "changed", *sides)
            return
        yield from self._among(old.parts, new.parts, keys)
        if self._are_reordered(old.parts, new.parts, old.ordered or new.ordered):
            yield RuleChange(keys, "changed", *(f"in the order {_keys(side.parts)}" for side in (old, new)))

    def _as_they_differ(self, old: Part, new: Part) -> tuple[str, str] | None:
        """None if they can differ only in their parts."""
        before, after = self.old.read_by(old), self.new.read_by(new)
        moved = [name for name in before if name in after and not self.counterparts.match(before[name], after[name])]
        if old.parameters != new.parameters:
            return f"({old.parameters}): {old.summary}", f"({new.parameters}): {new.summary}"
        if moved:
            return (
                old.summary + "".join(f", with {name} {self.old.whereabouts(before[name])}" for name in moved),
                new.summary + "".join(f", with {name} {self.new.whereabouts(after[name])}" for name in moved),
            )
        is_alike = old.meaning == new.meaning and (old.text is None) == (new.text is None)
        return None if is_alike and self.old.printed_by(old) == self.new.printed_by(new) else (old.summary, new.summary)

    def _are_reordered(self, old: Sequence[Part], new: Sequence[Part], always_matters: bool = False) -> bool:
        before, after = (
            {key: part for key, part in _by_identity(side).items() if always_matters or part.key_span in self.placed}
            for side in (old, new)
        )
        return [key for key in before if key in after] != [key for key in after if key in before]


def _keys(parts: Iterable[Part]) -> str:
    return ", ".join(part.key for part in parts)


def _by_identity(parts: Sequence[Part]) -> dict[Hashable, Part]:
    """Keys that fold alike are numbered, so that one cannot hide another."""
    seen, found = Counter[Hashable](), dict[Hashable, Part]()
    for part in parts:
        seen[part.identity] += 1
        found[part.identity, seen[part.identity]] = part
    return found


def _whole(part: Part, kind: Literal["added", "removed"], above: tuple[str, ...]) -> Iterator[RuleChange]:
    """Of an action's first effect, say, it is the effect that is new, and not `effects`."""
    is_holder = (
        part.key in ("inputs", "values", "do", "effects", "set") and above[0] == "actions" and len(above) in (2, 4)
    ) or (part.key == "each" and above[-2:-1] == ("inputs",))
    if is_holder:
        for own in part.parts:
            yield from _whole(own, kind, (*above, part.key))
    elif kind == "added":
        yield RuleChange((*above, part.key), kind, None, part.summary)
    else:
        yield RuleChange((*above, part.key), kind, part.summary, None)


def _reached(analysis: Analysis, changes: Iterable[RuleChange], changed_unseen: Iterable[Thing]) -> list[Action]:
    users: dict[Thing | None, list[Thing]] = defaultdict(list)
    for thing, needs in analysis.needs.items():
        for need in [*needs, *listed_from(thing), *filter(None, [choices_from(thing)])]:
            users[need].append(thing)
    for action, roles in analysis.roles.items():
        for _, wanted in roles.reads | roles.sets:
            users[wanted].append(action)
    for action in analysis.rules.every(Action):
        for entry in brought_in_by(analysis, action):
            users[entry].append(action)
    waiting = list(changed_unseen)
    for section, name, *inner in (change.keys for change in changes):
        if section == "characters":
            score = analysis.rules.inputs.get(fold_name(inner[0])) if inner else None
            waiting += [score] if score else [*analysis.using_sheets, *analysis.rules.inputs.values()]
            waiting += filter(None, [analysis.rules.characters.get(fold_word(name))])
        elif section == "effects":
            waiting += [action for action, results in analysis.results.items() if fold_name(name) in results.effects]
        elif section != "use" and (changed := analysis.rules.names.get(fold_name(name))):
            waiting.append(changed)
    reached: set[Thing] = set()
    while waiting:
        if (thing := waiting.pop()) not in reached:
            reached.add(thing)
            waiting += users[thing]
    return [thing for thing in reached if isinstance(thing, Action) and analysis.rules.actions.get(thing.key) is thing]
