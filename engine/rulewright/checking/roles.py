"""Whose sheet each action can read and change: the actor's, a newcomer's, or that of someone in an input."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from rulewright import limits
from rulewright.built_ins.making import ALL, ENTRY, NEW
from rulewright.built_ins.record import BuiltIn, Takes
from rulewright.built_ins.sheets import IF_GIVEN
from rulewright.built_ins.tables import DRAW
from rulewright.checking.analysis import Owner, Roles, Score, bounded_by, inputs_behind
from rulewright.checking.binding import Bindings, bind_cells
from rulewright.checking.circles import find_circles
from rulewright.model.core import Let
from rulewright.model.lists import AllRows, Trait
from rulewright.model.questions import Question, call_of
from rulewright.model.rules import IT, ME, ROLL_CALL, Action, Change, Input, Rules, is_a_dice_input
from rulewright.model.values import Definition, Kind, Notes, Table, Thing
from rulewright.notation import syntax
from rulewright.notation.syntax import Call, Field, Name, Node


class _OnList(NamedTuple):
    """Entries of the list `holder`. One that is an action's own input is its own `owner`."""

    owner: Owner
    holder: Input


class _OfTable(NamedTuple):
    """Rows, or a hand; or entries that are made from them, and are on no sheet."""

    table: Table | None
    are_entries: bool


# Where characters or entries can have come from. Other values have no origin.
Origins = frozenset[Owner | _OnList | _OfTable]
_NOBODY: Origins = frozenset()
_PLAIN = (syntax.Compare, syntax.Logic, syntax.Unary, syntax.Text)
_MAKE_LISTS = (ALL, DRAW, ENTRY)


class _Use(NamedTuple):
    gives: Origins
    reads: frozenset[Score]


def _has_characters(rules: Rules, bindings: Bindings) -> bool:
    """Or anything else that takes a look at whole sheets."""
    given = (bindings.references.get(name) for call in bindings.arguments for name, _ in call.keywords)
    is_lent = any(isinstance(wanted, Input) and wanted.top_level for wanted in given)
    is_bound = any(wanted.moving_bounds for wanted in rules.inputs.values())
    # A borrowed action may have an input of its own that is named like one of ours, and is none of a sheet's business.
    is_shadowed = any(not rules.inputs.keys().isdisjoint(action.inputs) for action in rules.actions.values())
    return ME in bindings.needs or bool(rules.characters or rules.lists) or is_lent or is_bound or is_shadowed


def trace_roles(rules: Rules, bindings: Bindings) -> dict[Action, Roles]:
    """It also binds the name after the dot in `target.size`, which only a character or an entry gives a meaning."""
    has_characters = _has_characters(rules, bindings)
    if not (has_characters or any(bindings.references.get(call.name) in _MAKE_LISTS for call in bindings.arguments)):
        return {}
    tracer = _Tracer(rules, bindings)
    roles = {action: tracer.roles(action) for action in rules.every(Action)}
    for thing in rules.things():
        tracer.use(thing)
    for trait in tracer.traits.values():
        bind_cells(trait, rules, bindings)
        bindings.rolls.update([trait] * any(map(is_a_dice_input, trait.own)))
    for thing in [*rules.things(), *tracer.traits.values()]:
        fields = [node for formula in thing.formulas() for node in formula.walk() if isinstance(node, Field)]
        if named := [found for node in fields if isinstance(found := bindings.references.get(node.name), Thing)]:
            bindings.needs[thing] = tuple(dict.fromkeys([*bindings.needs[thing], *named]))
            if any(is_a_dice_input(one) for one in named):
                bindings.rolls.add(thing)
    return roles if has_characters else {}


class _Tracer:
    def __init__(self, rules: Rules, bindings: Bindings) -> None:
        self.rules = rules
        self.references = bindings.references
        self.arguments = bindings.arguments
        self.circles = find_circles(bindings.needs)
        self._uses: dict[tuple[Thing, tuple[Origins, ...]], _Use] = {}
        self._roles: dict[Action, Roles] = {}
        self._depth = 0
        self._bounded = bounded_by(rules, bindings.references, bindings.needs)
        self._needs = bindings.needs
        self.traits: dict[object, Trait] = {}
        self._entries_at: dict[Field, Origins] = {}

    def use(self, thing: Thing, given: tuple[Origins, ...] = ()) -> _Use:
        """What goes round in a circle, or too deep, counts as nothing here, and is reported later."""
        if (thing, given) not in self._uses and self._depth <= limits.FORMULA_DEPTH and not isinstance(thing, Action):
            self._uses[thing, given] = _Use(_NOBODY, frozenset())
            self._depth += 1
            known = dict(zip(getattr(thing, "parameters", None) or (), given, strict=False))
            reads = set[Score]([(ME, thing)] if isinstance(thing, Input) and thing.top_level else [])
            things = self.circles.get(thing, [thing]) if isinstance(thing, Table) else [thing]
            if isinstance(thing, Input) and thing.contents:
                known[IT] = frozenset([_OnList(ME if thing.top_level else thing, thing)])
            gives = self.each([formula for one in things for formula in one.formulas()], known, reads)
            if isinstance(thing, Input):
                own = _as_entries(self.walk(thing.source, {}, reads)) if thing.source else known.get(IT)
                gives = own or frozenset([thing] * thing.holds_characters)
            elif isinstance(thing, Table | AllRows):
                gives |= {_OfTable(thing, False) if isinstance(thing, Table) else _OfTable(thing.table, True)}
            self._uses[thing, given] = _Use(gives, frozenset(reads))
            self._depth -= 1
        return self._uses.get((thing, given), _Use(_NOBODY, frozenset()))

    def each(self, nodes: Iterable[Node], known: Mapping[Thing, Origins], reads: set[Score]) -> Origins:
        return _NOBODY.union(*[self.walk(node, known, reads) for node in nodes])

    def walk(self, node: Node, known: Mapping[Thing, Origins], reads: set[Score]) -> Origins:
        match node:
            case Name() if isinstance(thing := self.references.get(node), Thing):
                return known[thing] if thing in known else self._as(frozenset([ME]), self.use(thing), reads)
            case Field():
                holders, score = self.walk(node.result, known, reads), self.rules.score_called(node.name)
                if entries := _entries_among(holders):
                    self._as(frozenset([ME]), self.use(self._trait(node, entries)), reads)
                if not ((owners := _owners_among(holders)) and score):
                    return _NOBODY
                self.references[node.name] = score
                return self._as(owners, self.use(score), reads)
            case Call():
                return self._call(node, known, reads)
            case syntax.Where():
                members = _as_entries(self.walk(node.group, known, reads))
                self.walk(node.test, {**known, IT: members}, reads)
                return members
            case syntax.IfElse():
                self.walk(node.test, known, reads)
                return self.each((node.body, node.orelse), known, reads)
            case Question():
                self.each(node.children(), known, reads)
                return _as_entries(self.walk(node.source, known, reads)) if node.source else _NOBODY
            case syntax.Arithmetic() | syntax.Listing():
                return _as_entries(self.each(node.children(), known, reads))
            case syntax.Lookup():
                self.each(node.keys, known, reads)
                return self.walk(node.table, known, reads)
            case Let():
                return self.walk(
                    node.body, {**known, node.definition: self.walk(node.definition.value, known, reads)}, reads
                )
        found = self.each(node.children(), known, reads)
        return _NOBODY if isinstance(node, _PLAIN) else found

    def _trait(self, field: Field, entries: Origins) -> Trait:
        """In a function, one field may be read of entries from several lists."""
        key, entries = field.name.key, entries | self._entries_at.get(field, _NOBODY)
        self._entries_at[field] = entries
        lists = [one.holder for one in entries if isinstance(one, _OnList)]
        tables = {one.table for one in entries if isinstance(one, _OfTable)}
        tables.update(one.contents.table for one in lists if one.contents)
        if any(isinstance(one, _OfTable) and not one.table for one in entries):
            lists = self.rules.lists
        own = frozenset(one.each[key] for one in lists if key in one.each)
        columns = frozenset(
            (one, at) for one in tables if one and one.columns and (at := one.columns.find(key)) is not None
        )
        in_order = sorted(columns, key=lambda column: column[0].name)
        trait = Trait(field.name.span.written, field.name.span, Notes(), tuple(own), tuple(in_order))
        trait = self.traits.setdefault((key, own, columns), trait)
        if not isinstance(self.references.get(field.name), Input | Definition):
            self.references[field.name] = trait
        return trait

    def _as(self, actors: Origins, use: _Use, reads: set[Score]) -> Origins:
        """`use`, with each of the `actors` in the place of ME."""
        reads.update(_reassigned(use.reads, {ME: actors}))
        mine = {one for one in use.gives if isinstance(one, _OnList) and one.owner is ME}
        gives = use.gives - mine | {_OnList(*score) for score in _reassigned(mine, {ME: actors})}
        return gives - {ME} | actors if ME in gives else gives

    def _call(self, call: Call, known: Mapping[Thing, Origins], reads: set[Score]) -> Origins:
        callee, arguments = self.references.get(call.name), self.arguments.get(call, ())
        if isinstance(callee, Action):
            self._run(call, callee, known, reads)
            return _NOBODY
        if callee is IF_GIVEN and arguments:
            for at, node in arguments:
                self.walk(node, known, reads if at else set())
            return _NOBODY
        if callee is NEW or callee is ENTRY:
            found = self.each(call.children(), known, reads)
            return frozenset([call]) if callee is NEW else _entries_among(_as_entries(found)) | {_OfTable(None, True)}
        if isinstance(callee, BuiltIn) and arguments:
            measures = [node for at, node in arguments if callee.takes(at) is Takes.MEASURE]
            found = self.each([node for _, node in arguments if node not in measures], known, reads)
            self.each(measures, {**known, IT: _as_entries(found)}, reads)
            takes = callee.parameters.values()
            return _as_entries(found) if Takes.GROUP in takes else found if callee in _MAKE_LISTS else _NOBODY
        if isinstance(callee, Definition) and call in self.arguments:
            given = tuple([self.walk(node, known, reads) for _, node in sorted(arguments, key=lambda one: one[0])])
            return self._as(frozenset([ME]), self.use(callee, given), reads)
        return self.each(call.children(), known, reads)

    def _run(self, call: Call, callee: Action, known: Mapping[Thing, Origins], reads: set[Score]) -> set[Score]:
        """Gives what the call can change."""
        actors = _owners_among(self.walk(call.actor, known, reads)) if call.actor else frozenset([ME])
        given = {self.references.get(name): self.walk(node, known, reads) for name, node in call.keywords}
        parts: dict[Owner, Origins] = {
            wanted: given.get(wanted, actors if wanted.type.kind is Kind.CHARACTER else _NOBODY)
            for wanted in callee.inputs.values()
        }
        roles = self.roles(callee)
        reads.update(
            _reassigned({one for one in roles.reads if one[0] is not ME or one[1] not in given}, {ME: actors, **parts})
        )
        return _reassigned(roles.sets, {ME: actors, **parts})

    def roles(self, action: Action) -> Roles:
        if action not in self._roles and self._depth <= limits.FORMULA_DEPTH:
            self._roles[action] = Roles(frozenset(), frozenset())
            self._depth += 1
            self._roles[action] = self._roles_of(action)
            self._depth -= 1
        return self._roles.get(action, Roles(frozenset(), frozenset()))

    def _roles_of(self, action: Action) -> Roles:
        reads, sets, later = set[Score](), set[Score](), dict[Owner, Origins]()
        self.each([action.roll.value] if action.roll else [], {}, reads)
        for step in action.all_steps:
            self.walk(step.value, {}, reads)
            if (called := call_of(step)) and isinstance(callee := self.references.get(called[0].name), Action):
                sets |= self._run(called[0], callee, {}, reads)
            elif called and callee is NEW:
                sets.add((ME, ROLL_CALL))
        for outcome in action.outcomes:
            self.each([*outcome.formulas(), *(effect.value for effect in outcome.effects.values())], {}, reads)
            sets |= self._changes(outcome.changes, reads)
            for call, _, _ in outcome.follow_ups:
                if isinstance(callee := self.references.get(call.name), Action):
                    sets |= self._run(call, callee, {}, reads)
            for name, node in outcome.again or ():
                if isinstance(wanted := self.references.get(name), Input):
                    later[wanted] = later.get(wanted, self.use(wanted).gives) | self.walk(node, {}, reads)
        # In a later pass, an input may hold those that another held before.
        for _ in later:
            reads, sets = _reassigned(reads, later), _reassigned(sets, later)
        return Roles(frozenset(reads), frozenset(sets))

    def _changes(self, changes: Iterable[Change], reads: set[Score]) -> set[Score]:
        sets = set[Score]()
        for change in changes:
            holders = self.walk(change.who, {}, reads) if change.who else frozenset([ME])
            self.walk(change.value, {IT: holders}, reads)
            if isinstance(wanted := self.references.get(change.name), Input):
                sets |= _reassigned([(ME, wanted)], {ME: holders})
            lists = sorted((one for one in holders if isinstance(one, _OnList)), key=lambda one: one.holder.name)
            for owner, holder in (one for one in lists if change.name.key in one.holder.each):
                self.references[change.name] = holder.each[change.name.key]
                sets.add((owner, holder))
        for owner, wanted in sets:
            formulas = [*wanted.moving_bounds, *wanted.formulas_of_each]
            read = (one for formula in formulas for one in inputs_behind(formula, self.references, self._needs))
            own = {score for one in read if (owner, one) not in sets for score in self.use(one).reads}
            reads.update(_reassigned(own, {ME: frozenset([owner])}))
        moved = list(sets)
        for owner, wanted in moved:
            moved += [(owner, one) for one in self._bounded.get(wanted, ()) if (owner, one) not in moved]
        return set(moved)


def _reassigned(scores: Iterable[Score], parts: Mapping[Owner, Origins]) -> set[Score]:
    """What is shared is nobody's, and stays with ME. An action's own list stands for those that its entries are on."""
    found = set[Score]()
    for owner, wanted in scores:
        origins = frozenset([ME]) if wanted.shared else parts.get(owner, frozenset([owner]))
        if owner is wanted and owner in parts:
            found.update((one.owner, one.holder) for one in origins if isinstance(one, _OnList))
        else:
            found.update((new, wanted) for new in origins if isinstance(new, Input | Call))
    return found


def _owners_among(origins: Origins) -> Origins:
    return frozenset(one for one in origins if isinstance(one, Input | Call))


def _entries_among(origins: Origins) -> Origins:
    return frozenset(
        one for one in origins if isinstance(one, _OnList) or (isinstance(one, _OfTable) and one.are_entries)
    )


def _as_entries(origins: Origins) -> Origins:
    return frozenset(one._replace(are_entries=True) if isinstance(one, _OfTable) else one for one in origins)
