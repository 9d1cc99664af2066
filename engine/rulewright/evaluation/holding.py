"""What an input makes of the list, or the entry, that it is given."""

from functools import partial

from rulewright.evaluation.bounds import bounds_in, check_bounds, held_to_bounds
from rulewright.evaluation.frames import CallFrame, Frame
from rulewright.evaluation.lists import go_through
from rulewright.model.inputs import admit, too_long
from rulewright.model.lists import Entries, ListEntry, Sought
from rulewright.model.rules import IT, Input
from rulewright.notation.words import fold_word
from rulewright.problems import Code, Mistake
from rulewright.problems.wording import quoted, suggest

_EVALUATIONS_FOR_A_VALUE = 3


def completed(frame: Frame, wanted: Input, entries: Entries) -> Entries:
    """With every value of every entry. `frame` is that of its owner, and its words have been admitted."""
    check_length(frame, wanted, entries)
    if not (wanted.each or wanted.top_level):
        return entries
    return go_through(frame, entries).map(partial(completed_entry, frame, wanted))


def check_length(frame: Frame, wanted: Input, entries: Entries) -> None:
    if (most := bounds_in(frame, wanted)[1]) is not None and entries.size > most:
        raise too_long(wanted, entries.size, most)


def completed_entry(frame: Frame, wanted: Input, entry: ListEntry, may_stop: bool = False) -> ListEntry:
    """On a sheet it has no other values than those of `each`. Only one that is changed `may_stop` at a bound."""
    if not (wanted.each or entry.values):
        return entry
    frame.run.spend(_EVALUATIONS_FOR_A_VALUE * len(wanted.each))
    inner, whole = CallFrame(frame, ()), ListEntry(entry.word, entry.values)
    try:
        for key, own in wanted.each.items():
            inner[IT] = whole
            if (value := whole.own(key)) is None and not own.default:
                hint = f"Give it one, or give `{own.name}` a `default`."
                raise Mistake(Code.BAD_INPUT, f"`{own.name}` has no value.", hint)
            value = inner.evaluate(frame.run.lowered[own]) if value is None else value
            whole = whole.with_values({own: held_to_bounds(inner, own, value) if may_stop else admit(own, value)})
        for own in (one for one in wanted.each.values() if one.moving_bounds and not may_stop):
            inner[IT], inner[own] = whole, whole.own(own.key)
            check_bounds(inner, own)
    except Mistake as mistake:
        mistake.message = f"{mistake.message} This is of {quoted(entry.name)} in `{wanted.name}`."
        raise
    values = tuple([(own, whole.own(key)) for key, own in wanted.each.items()]) if wanted.top_level else whole.values
    # One that had no values shared its tag with others.
    return ListEntry(entry.word, values, None, entry.tag if entry.values else None)


def found_in(frame: Frame, wanted: Input, given: ListEntry) -> ListEntry:
    """That very entry of the list that the input is `from`, or else the first of its word."""
    if type(given) is not Sought:
        return given
    assert wanted.source
    entries: Entries = go_through(frame, frame.read(wanted.source))
    if (position := entries.positions_of([given])[0]) is not None:
        return entries[position]
    for label, entry in zip(entries.labels, entries, strict=True):
        if fold_word(label) == fold_word(given.name):
            return entry
    word, sign, number = given.name.rpartition("#")
    namesakes = [entry for entry in entries if fold_word(entry.name) == fold_word(word)] if sign else []
    if number.isdecimal() and len(number) < 9 and 1 <= int(number) <= len(namesakes):
        return namesakes[int(number) - 1]
    labels = list(dict.fromkeys(entries.labels))
    hint = suggest(given.name, [one for one in labels if fold_word(given.name) in fold_word(one)] or labels)
    lack = "has none" if entries.size else "is empty"
    message = f"`{wanted.name}` cannot be {quoted(given.name)}, as `{wanted.source.span.written}` {lack}."
    raise Mistake(Code.OUT_OF_BOUNDS, message, hint if entries.size else None, wanted.span)
