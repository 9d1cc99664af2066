"""The types of what is read of an entry, and of what `entry` and `new` make."""

from collections.abc import Callable

from rulewright.checking.typing.inputs import type_of_input
from rulewright.checking.typing.lookups import guarded
from rulewright.checking.typing.typer import Newcomers, Typer, field_names_of
from rulewright.domains import extents, types
from rulewright.domains.types import GROUP, NUMERIC, SCALAR, UNKNOWN, WORDY, EntryType, Type
from rulewright.model.lists import Trait
from rulewright.model.rules import Change, Character, Input
from rulewright.model.scores import IfNamed
from rulewright.model.values import Kind
from rulewright.notation.dice import whole_count
from rulewright.notation.syntax import Call, Constant, Field, Node
from rulewright.problems import Code
from rulewright.problems.wording import closest, listed, quoted, suggest

GivenTo = Callable[[Typer, Input | None, Node], None]


def infer_columns(typer: Typer, trait: Trait) -> None:
    """Apart from the rest of their tables, whose other columns may need what reads these."""
    for table, at in trait.columns:
        if table.whole and (table, (at,)) not in typer.found.columns:
            cells = [row.cells[at] for row in table.rows]
            typer.found.columns[table, (at,)] = typer.either([(cell, typer.read(cell)) for cell in cells])


def trait_of(typer: Typer, node: Field, holder: Type) -> Type:
    """`holder` is an entry or a list."""
    entry, name = holder.entry or EntryType(UNKNOWN), node.name
    table = entry.table
    column = table.columns.find(name.key) if table and table.columns else None
    if (found := dict(entry.own).get(name.key)) is None:
        if not table or column is None:
            _report_lack(typer, node, holder)
            return UNKNOWN
        found, is_mixed = typer.found.columns.get((table, (column,)), (UNKNOWN, False))
        typer.inferred.columns[node] = table, column
        found = typer.cast(node, found, is_mixed and holder.kind is Kind.ENTRY)
    typer.inferred.kinds[node] = holder.kind
    if holder.kind is Kind.LIST:
        found = typer.expect(name, [Kind.NUMBER, Kind.FLAG], found) if found.kind not in SCALAR else found
        found = types.several(found, extents.between(0, extents.ENDLESS))
    typer.inferred.blanks[node] = found.blank
    found = found._replace(extent=found.extent and found.extent.loosely()) if found.kind is Kind.NUMBER else found
    return found.or_blank() if holder.may_be_empty else found


def _report_lack(typer: Typer, node: Field, holder: Type) -> None:
    name, written = node.name, node.result.span.written
    if name.key not in typer.found.rules.lost_anywhere:
        hint = suggest(name.key, field_names_of(holder)) or "Give the list `each`, or a table with `columns`."
        hint = f"An entry stands for its own word: write `{written}`." if name.key == "name" else hint
        subject = f"The entries of {quoted(written)} have" if holder.kind is Kind.LIST else f"{quoted(written)} has"
        typer.report.error(name.span, Code.UNKNOWN_FIELD, f"{subject} no {quoted(name.span.written)}.", hint)


def report_unsettable_of_entry(typer: Typer, change: Change, owner: Type) -> None:
    name, own = change.name, list(dict(owner.entry.own if owner.entry else ()))
    if name.key in typer.found.rules.lost_anywhere or (isinstance(change.value, IfNamed) and not change.value.option):
        return
    message = f"An entry can only have a value under `each` set, and {quoted(name.span.written)} is none."
    hint = suggest(name.key, own, f"Add `{name.span.written}` to `each` of its list.")
    if name.key in own:
        message, hint = "This entry is on no sheet, so it cannot be changed.", "Put it on a list first."
    elif name.key in map(str.casefold, field_names_of(owner)):
        hint = (
            f"A column is the same for all. Give `each` a value with `default: it.{name.span.written}`, and set that."
        )
    typer.report.error(name.span, Code.BAD_CHANGE, message, hint)


def made_entry(typer: Typer, call: Call, given_to: GivenTo) -> Type:
    (node,), rules = call.arguments, typer.found.rules
    found, own = typer.read(node), []
    table = found.entry.table if found.entry else next(iter(found.tables)) if len(found.tables) == 1 else None
    if found.kind not in (Kind.ENTRY, Kind.ROW):
        word = typer.expect(node, [Kind.NUMBER] if found.kind in types.SHOWABLE else [*WORDY, Kind.NUMBER], found)
    else:
        word = typer.as_shown(found)
    typer.demand_a_word(node, found)
    for name, value in call.keywords:
        namesakes = [wanted.each[name.key] for wanted in rules.lists if name.key in wanted.each]
        declared = set(map(type_of_input, namesakes))
        if not namesakes and name.key not in rules.lost_anywhere:
            known = [one.name for wanted in rules.lists for one in wanted.each.values()]
            hint = suggest(name.span.written, known, "Add it to `each` of the list that this is for.")
            typer.report.error(
                name.span, Code.UNKNOWN_FIELD, f"No list's entries keep {quoted(name.span.written)}.", hint
            )
        if len(declared) == 1:
            given_to(typer, namesakes[0], value)
        own.append((name.key, declared.pop() if len(declared) == 1 else typer.expect(value, SCALAR)))
    entry = EntryType(word._replace(dice=None, optional=False), table, tuple(own))
    return UNKNOWN if word.kind is Kind.UNKNOWN else Type(Kind.ENTRY, entry=entry, may_be_empty=found.may_be_empty)


def made_group(typer: Typer, call: Call, given_to: GivenTo) -> Type:
    kind, *count = call.arguments
    number = typer.expect(count[0], NUMERIC) if count else types.number(extents.constant(1))
    if count and number.fixed is not None:
        with typer.report.catching(count[0].span):
            whole_count(number.fixed, "newcomers")
    most = number.extent.high if number.extent else extents.ENDLESS
    typer.found.newcomers[call] = Newcomers(_kinds(typer, kind), most)
    for name, value in call.keywords:
        given_to(typer, typer.symbol(name), value)
    return GROUP


def _kinds(typer: Typer, node: Node) -> list[Character]:
    found, characters, written = typer.expect(node, WORDY), typer.found.rules.characters, quoted(node.span.written)
    narrowed = guarded(typer, node)
    words = narrowed.words if narrowed and narrowed.words else found.words
    if found.kind is not Kind.UNKNOWN and words is None:
        how = "Give the input that it comes from `choices`; or have it come from a table of whole words."
        typer.report.error(node.span, Code.WRONG_TYPE, f"{written} can be any text, so anyone could come.", how)
    if strangers := [word for key, word in (words or {}).items() if key not in characters]:
        names, known = listed(strangers, "or"), [entry.name for entry in characters.values()]
        message = f"{written} can be {names}, but no entry of `characters` is called that."
        hint: str | None = "Add it to `characters`, or rule it out with an `if` on a named step."
        if isinstance(node, Constant):
            message, hint = f"No entry of `characters` is called {names}.", suggest(strangers[0], known)
        elif match := closest(strangers[0], known, 0.7):
            hint = (
                f"If `{strangers[0]}` means `{match}`, spell it so where it is written. If not, add it to `characters`."
            )
        typer.report.error(node.span, Code.UNKNOWN_WORD, message, hint)
    return [characters[key] for key in words or () if key in characters]
