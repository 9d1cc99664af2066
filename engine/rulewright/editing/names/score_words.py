"""The words that name a score, as `edge` does among the choices of a `stat` that is read as `me[stat]`.

The same word may also be a row of some table that has nothing to do with it. So it is followed from each `who[word]`,
through the formulas that bring together things that can hold it.
"""

import re
from collections.abc import Hashable, Iterable, Iterator, Sequence

from rulewright.domains.types import Type
from rulewright.editing.drafts import kind_at
from rulewright.editing.names.in_keys import KeyReader
from rulewright.editing.names.links import Game, Links, Spot
from rulewright.editing.names.scalars import Written
from rulewright.loading.paths import PLACES
from rulewright.loading.schema import NOTES
from rulewright.model.core import Rows
from rulewright.model.questions import choices_from
from rulewright.model.rules import Action, Input
from rulewright.model.scores import IfNamed, NamedScore
from rulewright.model.values import Definition, Kind, Row, Table, Thing
from rulewright.notation.syntax import Arithmetic, Call, Compare, Constant, Field, Listing, Name, Node, Text, head_of
from rulewright.notation.words import fold_word
from rulewright.problems import Span

_WHOLE = re.compile(r"\s*(?P<word>.*\S)", re.DOTALL)
_QUOTED = re.compile(r"""['"‘“„](?P<word>[^'"‘’“”]*)['"’“”]""")
# As in `edge, iron or better`, `edge+iron` or `iron*2`.
_AMONG_OTHERS = re.compile(r"\s*(?P<word>[^,+*]+?)(?: or better| or worse)?\s*(?:[,+*]|$)", re.IGNORECASE)
_CHANGED_LIST = re.compile(r"""old\s*[+-]\s*['"‘“„]""", re.IGNORECASE)
_PROSE = (*NOTES, "ask", "unit", "printed_as", "label_if_no", "name", "notes")
_SCORE = "the score"

Reading = tuple[KeyReader, Sequence[Written]]


def words_for(score: str, games: Sequence[Game], readings: Sequence[Reading], names: Links) -> dict[Spot, Span]:
    word = fold_word(score)
    if not any(word in words for game in games for words in game.analysis.findings.score_words.values()):
        return {}
    tracer = _Tracer(word, names)
    for reader, scalars in readings:
        if any(reader.game.main in game.files for game in games):
            for written in scalars:
                tracer.note(reader, written)
    for game in games:
        tracer.follow(game)
    return tracer.words.spans_with(_SCORE)


class _Tracer:
    """A *carrier* is a name that can hold the word, and goes by its leader among the names."""

    def __init__(self, word: str, names: Links) -> None:
        self.word, self.names = word, names
        self.words = Links()
        self._carriers: set[Hashable] = set()
        self._lists: set[Hashable] = set()
        self._scalars: set[Hashable] = set()

    def note(self, reader: KeyReader, written: Written) -> None:
        """Where it stands outside formulas."""
        pattern = _words_in(written)
        for part in self._found_by(pattern, written.span) if pattern else ():
            if (spot := reader.game.spot(part)) not in self.names.spans:
                carriers = list(map(self.names.leader, self._holding(reader, written)))
                self.words.mention(spot, part, spot[:3], *carriers)
                self._carriers.update(carriers)
                self._scalars.add(spot[:3])

    def _found_by(self, pattern: re.Pattern[str], span: Span) -> list[Span]:
        matches = pattern.finditer(span.text, span.start, span.end or len(span.text))
        return [span.part(*found.span("word")) for found in matches if self._is_it(found["word"])]

    def _holding(self, reader: KeyReader, written: Written) -> Iterator[Hashable]:
        """The innermost name that it stands under."""
        game, route = reader.game, written.route
        match route:
            case ("actions", name, "outcomes", _) if written.is_key and (action := game.rules.actions.get(name)):
                yield game.own(name, "outcome")
                if any(
                    one.at and one.at.address == one.span.address and self._is_it(one.name) for one in action.outcomes
                ):
                    yield from self._roll_of(game, action)
            case ("actions", name, "outcomes", _, "at") if action := game.rules.actions.get(name):
                yield from self._roll_of(game, action)
            case ("examples", example, "answers") if action := reader.action_of(example):
                steps = game.analysis.questions.get(action, ())
                yield from (game.spot(step.span) for step in steps if self._can_hold(game.analysis.types.get(step)))
            case (
                ("examples", example, "odds", _)
                | ("examples", example, "best" | "least")
                | (
                    "examples",
                    example,
                    "expect",
                    "outcome" | "path",
                )
            ) if action := reader.action_of(example):
                yield game.own(action.name, "outcome")
                yield from self._roll_of(game, action) if not action.has_outcomes else ()
            case _ if not (written.is_key and PLACES[kind_at(route[:-1])].under.keys() - {"*"}):
                named = [*(reader.defined_at(route[:depth]) for depth in range(len(route) + 1)), *reader.along(route)]
                yield from list(filter(None, named))[-1:]

    def _roll_of(self, game: Game, action: Action) -> list[Spot]:
        return [game.spot(action.roll.span)] if action.roll else []

    def _is_it(self, word: str) -> bool:
        return fold_word(word) == self.word

    def _can_hold(self, found: Type | None) -> bool:
        if not found:
            return False
        return self.word in (found.words or ()) or self._can_hold(found.entry and found.entry.word)

    def follow(self, game: Game) -> None:
        things = [*game.rules.things(), *(own for wanted in game.rules.lists for own in wanted.each.values())]
        leaders = {thing: self.names.leader(game.spot(thing.span)) for thing in things}
        for thing, leader in leaders.items():
            found = game.analysis.types.get(thing)
            self._lists.update([leader] if found and found.kind is Kind.LIST else [])
            tables = [*found.tables, found.entry and found.entry.table] if found else []
            sources = [leaders[one] for one in (*tables, choices_from(thing)) if one and leaders[one] in self._carriers]
            is_free_text = isinstance(thing, Input) and found and found.kind is Kind.TEXT and not found.words
            if sources or is_free_text or self._can_hold(found):
                self._carriers.add(leader)
                self.words.join(leader, *sources)
        # No type tells which words a function is given, so any that it compares with a carrier may be this one.
        functions = [thing for thing in things if isinstance(thing, Definition) and thing.parameters]
        while found_out := [
            one for one in functions if leaders[one] not in self._carriers and self._met_in(game, one.value, True)
        ]:
            self._carriers.update(leaders[one] for one in found_out)
        for thing, leader in leaders.items():
            for owner, formula in _formulas_of(thing):
                owners = {self.names.leader(game.spot(owner)) if owner else leader} & self._carriers
                if together := [*owners, *self._met_in(game, formula, thing in functions)]:
                    self.words.join(*together)

    def _met_in(self, game: Game, formula: Node, is_a_function: bool = False) -> list[Hashable]:
        """The carriers, and the places of the word."""
        waiting, met = [formula], list[Hashable]()
        while waiting:
            node = waiting.pop()
            if not is_a_function and (parts := self._kept_apart(game, node)) is not None:
                for together in filter(None, parts):
                    self.words.join(*together)
                continue
            for part in self._spelt_in(node):
                if (spot := game.spot(part)) not in self.names.spans:
                    self.words.mention(spot, part)
                    met.append(spot)
            waiting += [node.who] if isinstance(node, NamedScore) else [*node.children(), *_names_beside(node)]
            if isinstance(node, NamedScore | IfNamed) and self.word in map(fold_word, _words_of(node)):
                self.words.join(_SCORE, *(found := self._met_in(game, node.word)))
                met += [_SCORE, *found] if is_a_function else []
            if isinstance(node, Name) and (leader := self.names.leader(game.spot(node.span))) in self._carriers:
                met.append(leader)
            rows = [row.span for row in node.table.rows] if isinstance(node, Rows) else []
            met += {game.spot(span)[:3] for span in (node.span, *rows)} & self._scalars
        return met

    def _spelt_in(self, node: Node) -> list[Span]:
        """In quotes, or as a column after a dot."""
        if isinstance(node, Constant) and _QUOTED.fullmatch(node.span.written):
            return self._found_by(_QUOTED, node.span)
        return self._found_by(_WHOLE, node.name.span) if isinstance(node, Field) and _names_beside(node) else []

    def _kept_apart(self, game: Game, node: Node) -> list[list[Hashable]] | None:
        """What meets within a text, a comparison or a sum of numbers. None of these hands a word on."""
        if isinstance(node, Compare):
            return [[one for part in node.children() for one in self._met_in(game, part)]]
        is_a_sum = isinstance(node, Arithmetic) and not any(self._is_a_list(game, one) for one in node.children())
        return [self._met_in(game, part) for part in node.children()] if is_a_sum or isinstance(node, Text) else None

    def _is_a_list(self, game: Game, node: Node) -> bool:
        heads = (game.spot(head_of(one).span) for one in node.walk())
        return isinstance(node, Listing) or not self._lists.isdisjoint(map(self.names.leader, heads))


def _words_in(written: Written) -> re.Pattern[str] | None:
    """None for a label, and for prose."""
    route = written.route
    if "printed_as" in route:
        return None
    if written.is_key:
        return None if kind_at(route[:-1]) in ("terms", "file.characters", "file.chapters") else _AMONG_OTHERS
    is_said = kind_at(route[:-1] if route[-1] == "text" else route) in ("action", "outcome")
    if is_said or (route[-1] in _PROSE and not written.is_in_a_list):
        return None
    if _CHANGED_LIST.match(written.span.text):
        return _QUOTED
    return _WHOLE if route[0] == "tables" or "rows" in route or route[-1] == "text" else _AMONG_OTHERS


def tables_in_doubt(games: Iterable[Game], words: Iterable[Spot]) -> Iterator[Table]:
    """Those that have it in two columns, or in a key and a cell. A word is followed no further than to its table."""
    scalars = {spot[:3] for spot in words}
    for game in games if scalars else ():
        for table in game.rules.every(Table):
            rows = ([game.spot(part.span)[:3] for part in _parts_of(row)] for row in table.rows)
            # In a plain list, a key is its own cell.
            columns = {row.index(scalar) for row in rows for scalar in scalars.intersection(row)}
            if len(columns) > 1:
                yield table


def _parts_of(row: Row) -> list[Row | Node]:
    return [row, *(cell or row for cell in row.cells)]


def _words_of(node: NamedScore | IfNamed) -> Sequence[str]:
    return node.words if isinstance(node, NamedScore) else [node.option]


def _names_beside(node: Node) -> list[Name]:
    """Those that are no formulas of their own."""
    if isinstance(node, Call):
        return [node.name, *(name for name, _ in node.keywords)]
    return [node.name] if isinstance(node, Field) and node.name.span.in_file() else []


def _formulas_of(thing: Thing) -> Iterator[tuple[Span | None, Node]]:
    """Each with the name that it is given to, where that is not the thing's own."""
    if not isinstance(thing, Action):
        yield from ((None, formula) for formula in thing.formulas())
        return
    for outcome in thing.outcomes:
        given = {change.value: change.name for change in outcome.changes}
        given |= {value: name for name, value in outcome.again or ()}
        yield from ((given[formula].span if formula in given else None, formula) for formula in outcome.formulas())
