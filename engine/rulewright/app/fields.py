"""An input as a field on the page. What is typed in it is read just as on the command line."""

from collections.abc import Mapping

from rulewright.app.asking import Data
from rulewright.app.typed_lists import TypedRun, runs_typed, text_of
from rulewright.checking.analysis import Analysis
from rulewright.model.inputs import admit, convert, describe, entry_from, own_value_called
from rulewright.model.lists import Entries, ListEntry
from rulewright.model.rules import Input, PlainValue
from rulewright.model.showing import show_as_typed
from rulewright.model.values import Kind, Value
from rulewright.model.written_lists import Written, runs_in
from rulewright.notation.words import fold_name
from rulewright.problems import Code, Mistake
from rulewright.reports.links import capitalised


def by_key(typed: Mapping[str, str]) -> dict[str, str]:
    """An empty field gives nothing."""
    return {fold_name(name): text.strip() for name, text in typed.items() if text.strip()}


def _is_quoted(text: str) -> bool:
    return len(text) > 1 and text[0] == text[-1] == '"'


def as_typed(value: Value) -> str:
    """As in a shell, quotes keep a text that is empty, or has a space at one end."""
    if isinstance(value, Entries | list):
        return text_of(as_runs(value))
    text = show_as_typed(value)
    return text if text and text == text.strip() and not _is_quoted(text) else f'"{text}"'


def as_runs(entries: Entries | list[Value]) -> list[TypedRun]:
    return [
        TypedRun(str(show_as_typed(word)), times, {name: as_typed(value) for name, value in values.items()})
        for word, values, times in runs_in(entries)
    ]


def unquoted(wanted: Input, text: str) -> str:
    return text[1:-1] if wanted.type.kind in (Kind.TEXT, Kind.ENTRY) and _is_quoted(text) else text


def entry_of(wanted: Input, run: TypedRun) -> ListEntry:
    """With only the values that are typed."""
    values = {name: unquoted(own_value_called(wanted, name), text) for name, text in by_key(run.values).items()}
    entry = entry_from(wanted, Written(run.word, values, run.times))
    if lacking := next((own for key, own in wanted.each.items() if not own.default and entry.own(key) is None), None):
        raise Mistake(Code.BAD_INPUT, f"Fill in {lacking.title} for {run.word}.")
    return entry


def value_of(wanted: Input, text: str) -> PlainValue:
    if not wanted.contents:
        return convert(wanted, unquoted(wanted, text))
    return admit(wanted, Entries([entry for run in runs_typed(text) for entry in [entry_of(wanted, run)] * run.times]))


def worded(wanted: Input, mistake: Mistake) -> str:
    """With the input called by its title."""
    message = mistake.message.replace(f"`{wanted.name}`", capitalised(wanted.title), 1)
    return f"{message} {mistake.hint or ''}".strip()


def reading_of(wanted: Input, text: str) -> tuple[PlainValue | None, str]:
    """The value, or else what is wrong."""
    try:
        return value_of(wanted, text), ""
    except Mistake as mistake:
        return None, worded(wanted, mistake)


def field_of(analysis: Analysis, wanted: Input, text: str, otherwise: PlainValue | None) -> Data:
    """`otherwise` is what holds while it is empty, if that is known."""
    value, problem = reading_of(wanted, text) if text else (None, "")
    is_listed = wanted.choices is not None
    has_only_digits = wanted.type.is_whole and wanted.min is not None and wanted.min >= 0

    def label(choice: PlainValue) -> str:
        return analysis.title_of_value(wanted, choice) if is_listed else as_typed(choice)

    return {
        "name": wanted.name,
        "title": capitalised(wanted.title),
        "about": wanted.notes.about or "",
        "unit": wanted.unit or "",
        "takes": describe(wanted),
        "kind": "choice" if is_listed else "digits" if has_only_digits else wanted.type.name,
        "choices": [{"value": as_typed(one), "label": label(one)} for one in (wanted.choices or {}).values()],
        # As the choices spell it.
        "value": text if value is None else as_typed(value),
        "otherwise": label(otherwise) if otherwise is not None else "worked out" if wanted.default else None,
        "problem": problem,
    }
