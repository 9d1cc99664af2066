"""Whether a value may be given to an input."""

from collections.abc import Iterable, Mapping
from decimal import Decimal
from fractions import Fraction

from rulewright.evaluation.showing import show_as_typed
from rulewright.model.facts import Facts, Value
from rulewright.model.rules import Action, Input, PlainValue
from rulewright.notation.numbers import parse_number, show_exactly, tidy
from rulewright.notation.words import fold_name, fold_word, parse_flag
from rulewright.problems import Code, Mistake
from rulewright.problems.wording import joined, listed, quoted, suggest

InputValue = int | float | Fraction | Decimal | str

_TYPES = {"integer": "a whole number", "number": "a number", "flag": "yes or no", "text": "text"}


def describe(wanted: Input) -> str:
    """What it may be, in words."""
    if wanted.choices is not None:
        return joined(map(show_as_typed, wanted.choices.values()), "or")
    kind = _TYPES[wanted.type]
    if wanted.min is not None and wanted.max is not None:
        return f"{kind} from {show_exactly(wanted.min)} to {show_exactly(wanted.max)}"
    if wanted.min is not None:
        return f"{kind}, {show_exactly(wanted.min)} or more"
    return kind if wanted.max is None else f"{kind}, {show_exactly(wanted.max)} or less"


def _refusal(wanted: Input, shown: str, hint: str | None = None) -> Mistake:
    return Mistake(Code.OUT_OF_BOUNDS, f"`{wanted.name}` cannot be {quoted(shown)}: it is {describe(wanted)}.", hint)


def admit(wanted: Input, value: Value) -> PlainValue:
    """`value`, which is of the right type, as the input holds it; a Mistake if it is out of bounds."""
    if wanted.type == "flag":
        return bool(value)
    if wanted.type == "text":
        if wanted.choices is None:
            return str(value)
        if (choice := wanted.choices.get(fold_word(value))) is None:
            raise _refusal(wanted, value, suggest(value, map(str, wanted.choices.values()), ""))
        return choice
    number = tidy(value)
    if (
        (wanted.type == "integer" and type(number) is not int)
        or (wanted.min is not None and number < wanted.min)
        or (wanted.max is not None and number > wanted.max)
        or (wanted.choices is not None and number not in wanted.choices)
    ):
        raise _refusal(wanted, show_exactly(number))
    return number


def convert(wanted: Input, given: object) -> PlainValue:
    """Like `admit`, for a value from outside the rules: typed text, or a Python value of any type."""
    value: object = None
    if wanted.type == "flag":
        value = given if isinstance(given, bool) else parse_flag(str(given))
    elif wanted.type == "text":
        value = show_as_typed(given) if isinstance(given, str | int | Fraction) else None
    elif type(given) in (int, Fraction):
        value = given
    elif isinstance(given, str | float | Decimal):
        value = parse_number(given if isinstance(given, str) else f"{Decimal(str(given)):f}")
    if value is None:
        hint = "Write decimals with a point, and no mark between thousands." if "," in str(given) else None
        raise _refusal(wanted, str(given), hint)
    return admit(wanted, value)


def find_input(facts: Facts, action: Action, name: str) -> Input:
    slot = fold_name(name)
    if found := action.inputs.get(slot) or facts.rules.inputs.get(slot):
        return found
    known = [wanted.name for wanted in facts.inputs[action].values() if not wanted.hidden]
    hint = suggest(name, known) or "It takes no inputs."
    raise Mistake(Code.UNKNOWN_INPUT, f"`{action.name}` has no input called {quoted(name)}.", hint)


def require(facts: Facts, action: Action, given: Iterable[str]) -> None:
    """Refuse unless every input that the action reaches is among the slots `given`, or has a default."""
    missing = [wanted for slot, wanted in facts.inputs[action].items() if not wanted.default and slot not in given]
    if missing:
        hint = " ".join(f"`{wanted.name}` is {describe(wanted)}." for wanted in missing)
        message = f"`{action.name}` needs a value for {listed(wanted.name for wanted in missing)}."
        raise Mistake(Code.MISSING_INPUT, message, hint)


def gather(facts: Facts, action: Action, given: Mapping[str, object]) -> dict[str, PlainValue]:
    """The inputs of one run, by slot. Those that the action cannot reach are checked and left out."""
    values: dict[str, PlainValue] = {}
    for name, value in given.items():
        wanted = find_input(facts, action, str(name))
        if wanted.slot in values:
            raise Mistake(Code.REPEATED_KEY, f"`{wanted.name}` is given twice.")
        values[wanted.slot] = convert(wanted, value)
    require(facts, action, values)
    return {slot: values[slot] for slot in facts.inputs[action] if slot in values}
