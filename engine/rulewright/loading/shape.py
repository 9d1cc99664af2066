"""Validates a tree against the JSON Schema, rewords what it finds, and takes the faults out of the tree."""

from collections.abc import Callable
from functools import cache
from typing import Any

from jsonschema import Draft7Validator, ValidationError, validators

from rulewright.loading.schema import ASKING, FORMS, NOTES, PATCH_KEYS, SCHEMA, referred_to, required_by
from rulewright.loading.shape_advice import choice_hint, nesting_hint, stray_figure_hint
from rulewright.loading.step_slips import A_QUESTION_IS_A_STEP, check_step_shapes
from rulewright.loading.tree import Dropped, Element, Entry, Mapping, Scalar, Sequence, as_plain, is_empty, names_in
from rulewright.notation.words import parse_flag
from rulewright.problems import Code, Report, Span
from rulewright.problems.hints import write
from rulewright.problems.wording import closest, did_you_mean, listed, quoted

# Unknown keys come first, as one may be a missing key misspelt; a choice of keys comes last, as it says the least.
_TURN = {"additionalProperties": 0, "oneOf": 2, "anyOf": 2}
_LIMITS_ON_TEXT = ("else", "enum", "const", "pattern", "minLength", "maxLength", "not", "allOf", "anyOf", "oneOf")
_USUAL_NAMES = {"description": "about", "name": "title"}
_KEY_HINTS = {
    "otherwise": "For a value that applies otherwise, use `first:` with two cases, or write `60 if mounted else 30`.",
    "else": "For a value that applies otherwise, use `first:` with two cases, or write `60 if mounted else 30`.",
    "ask": A_QUESTION_IS_A_STEP,
    "before": "`before` only goes with an entry under `add`.",
}


def _takes_any_text(part: Any) -> bool:
    return isinstance(part, dict) and "string" in part.get("type", ()) and part.keys().isdisjoint(_LIMITS_ON_TEXT)


def _past_text(keyword: str) -> Callable[..., Any]:
    """jsonschema's own check of a mapping's entries, spared those that cannot fail it, which are most of a file."""

    def check(validator: Any, wanted: Any, instance: Any, schema: Any) -> Any:
        if isinstance(instance, dict):
            named, others = schema.get("properties", {}), schema.get("additionalProperties")
            instance = {
                key: value
                for key, value in instance.items()
                if not (isinstance(value, str) and _takes_any_text(named.get(key, others)))
            }
        return Draft7Validator.VALIDATORS[keyword](validator, wanted, instance, schema)

    return check


@cache
def _validator() -> Any:
    """With each `$ref` replaced by what it refers to, and only keywords that validate, it is several times as fast."""
    definitions: dict[str, dict[str, Any]] = {name: {} for name in SCHEMA["definitions"]}

    def linked(part: Any) -> Any:
        if isinstance(part, list):
            return list(map(linked, part))
        if not isinstance(part, dict):
            return part
        if "$ref" in part:
            return definitions[referred_to(part)]
        return {
            keyword: by_key(value) if keyword in ("properties", "dependencies") else linked(value)
            for keyword, value in part.items()
            if keyword in Draft7Validator.VALIDATORS or keyword in ("then", "else")
        }

    def by_key(parts: dict[str, Any]) -> dict[str, Any]:
        return {key: linked(part) for key, part in parts.items()}

    for name, definition in SCHEMA["definitions"].items():
        definitions[name].update(linked(definition))
    # `build_steps` says in better words which keys of a step go together.
    del definitions["do_step"]["allOf"]
    schema = linked(SCHEMA)
    for key in PATCH_KEYS:
        # What a path leads to is validated once it is in its place, where more can be told than from a pattern.
        schema["properties"][key].pop("allOf", None)
    quicker = {keyword: _past_text(keyword) for keyword in ("properties", "additionalProperties")}
    return validators.extend(Draft7Validator, quicker)(schema)  # type: ignore[no-untyped-call]


def check_shape(root: Mapping, report: Report) -> None:
    """Afterwards every node fits the schema or is Dropped. A misspelt key is read as the key that was meant."""
    check_step_shapes(root, report)
    respelt = True
    while respelt:
        errors = sorted(_validator().iter_errors(as_plain(root)), key=lambda error: _TURN.get(str(error.validator), 1))
        places = [(error, *_follow(root, error)) for error in errors]
        respelt = False
        for error, parent, node, span in places:
            if error.validator == "additionalProperties":
                assert isinstance(node, Mapping)
                respelt |= _unknown_keys(node, error, report)
            elif error.validator in ("required", "dependencies"):
                assert isinstance(node, Mapping)
                _missing_keys(node, error, span, report)
            elif error.validator in ("oneOf", "anyOf"):
                assert isinstance(node, Mapping)
                # A key that was just respelt may bring a fault that says more, so this waits for the next round.
                if not (respelt or node.damaged):
                    report.error(*_wrong_choice(node, error, span))
                    node.damaged = True
            elif not isinstance(node, Dropped):
                report.error(*_misfit(node, error, span))
                _drop(parent, error.path[-1], node, report)


def _follow(root: Mapping, error: ValidationError) -> tuple[Element, Element, Span]:
    """The node at fault, its parent, and the place of its key."""
    parent: Any = root
    node: Any = root
    span = root.span
    for step in error.path:
        parent = node
        key, node = (node.items[step],) * 2 if isinstance(step, int) else node.entries[step]
        span = key.span
    return parent, node, span


def _drop(parent: Element, step: Any, node: Element, report: Report) -> None:
    if isinstance(parent, Sequence):
        parent.items[step] = Dropped(node.span, names_in(node))
    elif isinstance(parent, Mapping) and step in parent.entries:
        parent.entries[step] = Entry(parent.entries[step].key, Dropped(node.span, names_in(node)))


def _unknown_keys(node: Mapping, error: Any, report: Report) -> bool:
    """Whether any was taken for the key that was meant."""
    allowed, respelt = error.schema["properties"], False
    unknown = [text for text in node.entries if text not in allowed]
    # Keys that are all the author's own are one mistake: they belong under something else.
    is_one_mistake = len(unknown) == len(node.entries) and bool(error.path)
    for text in unknown:
        key, value = node.entries.pop(text)
        free = [one for one in allowed if one not in node.entries]
        meant = None if text in _KEY_HINTS | _USUAL_NAMES else closest(text, free, 0.7)
        if meant or not (is_one_mistake and node.damaged):
            hint = did_you_mean(text, meant, free) if meant else _where_it_goes(text, value, allowed, list(error.path))
            report.error(key.span, Code.UNKNOWN_KEY, f"{quoted(text)} is not a key that belongs here.", hint)
        node.lost |= names_in(key)
        # Only a sure guess is followed up, as a wrong one would bring false errors.
        if meant and closest(text, [meant], 0.75):
            node.entries[meant] = Entry(key, value)
            respelt = True
        else:
            node.lost |= names_in(value)
            node.damaged = True
    return respelt


def _where_it_goes(text: str, value: Element, allowed: dict[str, Any], path: list[Any]) -> str:
    if ours := _USUAL_NAMES.get(text):
        hint = write(ours, "Did you mean `{}`?")
        return hint if ours in allowed and isinstance(value, Scalar) else str(hint)
    if text in _KEY_HINTS:
        return _KEY_HINTS[text]
    if not path and text == "rule":
        return "Words that belong to no one thing go in a chapter, as in `chapters: {Start: [rule: Your words.]}`."
    if path[:1] == ["chapters"]:
        return "A chapter is a list of names. Your own words go after `- rule: `."
    if not path and "." in text:
        return "A path goes under `add:` or `change:`, indented by two spaces."
    if path[:1] == ["tables"] and path[-2:-1] == ["rows"]:
        return "For several cells in a row, give the table `columns: [a, b]`, and write each row as a list."
    if path[:1] == ["tables"] and text in ("roll", "dice"):
        return "What a table is rolled with goes under `die`, as in `die: d100`."
    if (
        path[-2:-1] == ["outcomes"]
        and isinstance(value, Mapping)
        and value.entries.keys() & {"at", "if", "text", "set"}
    ):
        return f"If it is another outcome, it is indented too far: line it up with {quoted(path[-1])}."
    keys = f"Check its indent. The keys here are {listed([key for key in allowed if key not in NOTES], 'or')}."
    if "sum" in allowed and text == "then":
        return write("value", "What holds under an `if` goes under `{}`.")
    if "ask" in allowed:
        return f"Check its indent. A question's keys are {listed([*ASKING, 'if'], 'and')}; modifiers go under `sum`."
    if "sum" in allowed:
        return f"Named modifiers go under `sum:`. {keys}"
    return f"{stray_figure_hint(text, value)} {keys}" if "set" in allowed and "text" in allowed else keys


def _missing_keys(node: Mapping, error: Any, span: Span, report: Report) -> None:
    wanted = error.validator_value
    if error.validator == "dependencies":
        wanted = [need for key, needs in wanted.items() if key in node.entries for need in needs]
    missing = [key for key in wanted if key not in node.entries]
    form = next((key for key in node.entries if key in FORMS), None)
    if form and missing == ["value"] and not node.damaged:
        message = f"An `if` goes with `value`, and not with `{form}`."
        report.error(node.entries[form].key.span, Code.MISSING_KEY, message, nesting_hint(form, node.entries[form]))
        node.damaged = True
    elif missing and not node.damaged:
        about = f"Add `{missing[0]}:` under it, in line with its other keys."
        report.error(span, Code.MISSING_KEY, f"{quoted(span.text or 'This')} has no `{missing[0]}`.", about)
        node.damaged = True


def _wrong_choice(node: Mapping, error: Any, key: Span) -> tuple[Span, Code, str, str]:
    """The mapping has none of the keys that it must choose from, or several where it may have one."""
    choices = required_by(error.validator_value)
    chosen = [text for text in node.entries if text in choices]
    if "weights" in choices and chosen:
        return node.entries["weights"].key.span, Code.WRONG_SHAPE, "A table has `rows` or `weights`.", "Keep one."
    if "weights" in choices:
        hint = "Add `rows:` under it, in line with its other keys."
        return key, Code.MISSING_KEY, f"{quoted(key.text)} has no `rows`.", hint
    if chosen:
        message = f"A value has one form, but this has both `{chosen[0]}` and `{chosen[1]}`."
        hint = "Keep one. Words for readers go under `about`."
        return node.entries[chosen[1]].key.span, Code.WRONG_SHAPE, message, hint
    if _is_input(error):
        hint = "Add `type: integer` (or `number`, `flag`, `text`), or a list of `choices`."
        return key, Code.MISSING_KEY, "This input has no `type`.", hint
    return node.span, Code.MISSING_KEY, "This has no value.", f"Add one of {listed(choices, 'or')}."


def _is_input(error: Any) -> bool:
    return list(error.path)[-2:-1] == ["inputs"] and "examples" not in error.path


def empty_value(node: Element) -> tuple[Span, Code, str, str]:
    hint = "Fill it in, or take the line away. What belongs under it must be indented further."
    return node.span, Code.EMPTY_VALUE, f"{quoted(node.span.text or '-')} has nothing after it.", hint


def _misfit(node: Element, error: Any, key: Span) -> tuple[Span, Code, str, str | None]:
    name = quoted(key.text) if key is not node.span else "This item"
    if is_empty(node):
        return empty_value(node)
    if error.validator in ("minItems", "minProperties"):
        return key, Code.EMPTY_VALUE, f"{name} has nothing in it.", "Fill it in, or take it away."
    is_input = _is_input(error)
    if is_input and isinstance(node, Sequence):
        return key, Code.WRONG_SHAPE, f"{name} cannot be a list.", "Write its choices as `{choices: [a, b]}`."
    if error.validator == "enum" and isinstance(node, Scalar):
        hint = choice_hint(node.text, error.validator_value)
        if is_input and node.text.isdecimal():
            hint = f"Say what it is: `{{type: integer, default: {node.text}}}`. A character's score goes on a sheet."
        return node.span, Code.WRONG_SHAPE, f"{name} cannot be {quoted(node.text)}.", hint
    wanted = error.validator_value if error.validator == "type" else "string"
    if list(error.path) == ["chapters"]:
        hint = "Write each title as a key, with no `-` before it, and under it the list of what it holds."
        return key, Code.WRONG_SHAPE, "`chapters` takes titles.", hint
    if isinstance(node, Sequence) and "string" in wanted:
        return key, Code.WRONG_SHAPE, f"{name} cannot be a list.", "Put text that starts with `[` or `-` in quotes."
    if "string" in wanted:
        hint = "Check the indent of the next line, and put text that holds `: ` or starts with `{` in quotes."
        return key, Code.WRONG_SHAPE, f"{name} takes a single value, not keys of its own.", hint
    if "array" in wanted:
        return key, Code.WRONG_SHAPE, f"{name} takes a list.", "Write it in square brackets, as in `[3, 5]`."
    if key.text == "again" and isinstance(node, Scalar) and (is_wanted := parse_flag(node.text)) is not None:
        hint = "Write `again: {}`." if is_wanted else "An outcome without `again` ends the action, so take it away."
        return node.span, Code.WRONG_SHAPE, "`again` takes the inputs that change, or `{}` for none.", hint
    hint = "Write each as `key: value`, with a plain space after the `:`, on an indented line with no `-` before it."
    return key, Code.WRONG_SHAPE, f"{name} takes keys with values.", hint
