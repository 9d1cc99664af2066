"""A value as text, for each kind of reader."""

from rulewright.model.ladders import Ladder, Step
from rulewright.model.lists import Entries
from rulewright.model.values import Unit, Value
from rulewright.model.written_lists import Word, Written, lacking_in, plain_list, runs_in, written_entry
from rulewright.notation.articles import article_for
from rulewright.notation.numbers import show_exactly, show_number
from rulewright.notation.words import fold_word, label_of
from rulewright.problems.wording import joined

# Of one number in a list, as `1*2` reads as a sum.
_MOST_SPELT_OUT = 4


def show_value(value: Value) -> str:
    """As a placeholder in a text prints it."""
    if type(value) is int:
        return str(value)
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list | Entries):
        return show_list(value)
    return value if isinstance(value, str) else show_number(value)


def show_as_typed(value: Value) -> str:
    """As an author would type it, with nothing rounded."""
    return show_value(value) if isinstance(value, str | bool | list | Entries) else show_exactly(value)


def say(value: Value) -> str:
    """As it reads in a sentence. A step goes by its title."""
    if isinstance(value, Step) and value.rank >= 0 and (title := value.ladder.rungs[value.rank].notes.title):
        return title
    return label_of(value) if isinstance(value, str) and value.isidentifier() else show_value(value)


def on_ladder(ladder: Ladder | None, value: Value) -> Value:
    """The step that a plain word stands for; any other value as it is."""
    return ladder.by_word.get(fold_word(value), value) if ladder and isinstance(value, str) else value


def show_setting(label: str, value: Value, unit: Unit | None = None) -> str:
    """An input or an effect as part of a sentence: `size 3 units`, or just the name of a flag that is set."""
    if isinstance(value, bool):
        return label if value else f"{label}: no"
    if not unit or label.casefold() in (unit.casefold(), unit.singular.casefold()):
        return f"{label} {say(value)}"
    return f"{label} {say(value)} {unit.after(value)}"


def show_list(entries: Entries | list[Value]) -> str:
    return ", ".join([_show_entries(run) for run in runs_in(entries)]) or "nothing"


def _show_entries(run: Written) -> str:
    if 1 < run.times <= _MOST_SPELT_OUT and not isinstance(run.word, str):
        return ", ".join([_show_entries(run._replace(times=1))] * run.times)
    values = ", ".join(
        [
            show_setting(label_of(name), value)
            for name, value in run.values.items()
            if value is not False and value != ""
        ]
    )
    return show_as_typed(run.word) + f"*{run.times}" * (run.times > 1) + f" ({values})" * bool(values)


def show_list_change(before: Entries | list[Value], after: Entries | list[Value]) -> str:
    """Only what differs, as a list may be long. The past tense suits a title in the plural too."""
    old, new = plain_list(before), plain_list(after)
    gained, lost = lacking_in(new, old), []
    waiting: dict[object, list[Value]] = {}
    for entry in reversed(gained):
        waiting.setdefault(written_entry(entry).word, []).append(entry)
    altered, paired = [], set()
    for entry in lacking_in(old, new):
        word, was, _ = written_entry(entry)
        if not waiting.get(word):
            lost.append(entry)
            continue
        paired.add(id(later := waiting[word].pop()))
        now = written_entry(later).values
        changes = [
            f"{label_of(name)} {say(was[name]) or 'none'} → {say(now[name]) or 'none'}"
            for name in was
            if was[name] != now[name]
        ]
        altered.append(f"{show_as_typed(word)} ({', '.join(changes)})")
    gains = [_one_by_one(run) for run in runs_in([entry for entry in gained if id(entry) not in paired])]
    losses = [
        _one_by_one(run)
        for run in runs_in([Word(word) if isinstance(word, str) else word for word, _, _ in map(written_entry, lost)])
    ]
    parts = (("gained", gains), ("lost", losses), ("changed", altered))
    return "; ".join([f"{verb} {joined(each)}" for verb, each in parts if each]) or "changed order"


def _one_by_one(run: Written) -> str:
    """A bare number would read as how many."""
    text = _show_entries(run)
    return text if isinstance(run.word, str) or run.times > 1 else f"{article_for(text)} {text}"
