"""What the page can ask. Parts of a request come from links, so its shape is checked."""

import json
from base64 import b64decode
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from jsonschema import Draft202012Validator

from rulewright.odds.options import Watch
from rulewright.problems import UsageError

Data = dict[str, Any]

_TEXT: Data = {"type": "string"}
_NAME: Data = {"type": "string", "pattern": "^[^\\x00\\ud800-\\udc7f\\udd00-\\udfff]*$", "maxLength": 4096}
_TEXTS: Data = {"type": "object", "additionalProperties": _TEXT}
_COUNT: Data = {"type": "integer", "minimum": 0}


def _list_of(items: Data) -> Data:
    return {"type": "array", "items": items}


def _record(*required: str, **properties: Data) -> Data:
    return {"type": "object", "properties": properties, "required": list(required)}


_PROJECT = _record(
    "main",
    "files",
    main=_NAME,
    files=_TEXTS | {"propertyNames": _NAME},
    links=_TEXTS,
    unreadable=_TEXTS | {"propertyNames": _NAME},
    house_rules=_list_of(_NAME),
    sheets=_list_of(_NAME),
)
_CHARACTER = _record("id", "name", "scores", id=_TEXT, name=_TEXT, scores=_TEXTS, source=_TEXT, notes=_TEXT)
_OPTIONS = _record(
    **dict.fromkeys(("name", "die", "key", "weights"), _NAME),
    header={"type": "boolean"},
    decimal={"enum": [".", ","]},
    columns=_TEXTS,
)
_REQUEST = _record(
    "ask",
    **dict.fromkeys(("ask", "action", "formula", "me", "game", "text", "name"), _TEXT),
    **{"with": {"type": ["array", "null"], "items": _TEXT}},
    project=_PROJECT,
    inputs=_TEXTS,
    scene=_TEXTS,
    characters=_list_of(_CHARACTER),
    seed={"type": ["integer", "null"]},
    dice={"type": ["string", "null"]},
    answers=_list_of({"type": ["string", "null"]}),
    takes_usual={"type": "boolean"},
    aim=_record(
        "goal",
        "is_least",
        "friends",
        "foes",
        goal=_TEXT,
        is_least={"type": "boolean"},
        friends=_list_of(_TEXT),
        foes=_list_of(_TEXT),
    ),
    vary=_list_of(_record("name", "over", name=_TEXT, over=_TEXT)),
    compare={"type": "boolean"},
    is_hurried={"type": "boolean"},
    show=_TEXT,
    file=_NAME,
    offset=_COUNT,
    section={"enum": ["tables", "characters"]},
    options=_OPTIONS,
    uploads=_list_of(_record("file", "data", file=_NAME, data=_TEXT)),
)


@dataclass(frozen=True)
class Request:
    ask: str
    watch: Watch
    # Is given what there is of a long answer so far.
    on_draft: Callable[[Data], object]
    # The main file or bundled name, and the text of each file. Those in `house_rules` are on at first.
    project: Data = field(default_factory=lambda: {"main": "", "files": {}})
    # The keys of the house rules that are on; None for those that are on at first.
    ticked: list[str] | None = None
    # The action, table or formula, who acts, and what is typed in its form.
    action: str = ""
    formula: str = ""
    me: str = ""
    inputs: dict[str, str] = field(default_factory=dict)
    # For a form: it leaves out each `rule`, as Markdown and HTML are slow to import.
    is_hurried: bool = False
    # Who is at the table, and the shared inputs.
    characters: list[Data] = field(default_factory=list)
    scene: dict[str, str] = field(default_factory=dict)
    # For a roll: one to repeat, or the faces of real dice so far.
    seed: int | None = None
    dice: str | None = None
    # The answers so far, with None for a usual one; and whether later questions take theirs unasked.
    answers: list[str | None] = field(default_factory=list)
    takes_usual: bool = False
    # For odds: the goal of best play, with who plays for it and against; and what is varied.
    aim: Data = field(default_factory=dict)
    vary: list[Data] = field(default_factory=list)
    compare: bool = True
    # The key of the chart to work out first.
    show: str = ""
    # For the editor: the id of the game, and a place in one of its files.
    game: str = ""
    file: str = ""
    offset: int = 0
    # What to call a file, or the name at that place.
    name: str = ""
    # What was pasted, the section that it is for, and how to read it; and files, in base64.
    text: str = ""
    section: str = "tables"
    options: Data = field(default_factory=dict)
    uploads: list[Data] = field(default_factory=list)

    @classmethod
    def of(cls, text: str, watch: Watch, on_draft: Callable[[Data], object]) -> "Request":
        try:
            given = json.loads(text)
            is_whole = Draft202012Validator(_REQUEST).is_valid(given)
        except (ValueError, RecursionError):
            is_whole = False
        if not is_whole:
            raise UsageError("This request is damaged.", "If it came from a link, ask for a new one.")
        known = _known(given, _REQUEST)
        if "project" in known:
            known["project"] = _known(known["project"], _PROJECT)
        if "options" in known:
            known["options"] = _known(known["options"], _OPTIONS)
        return cls(watch=watch, on_draft=on_draft, ticked=known.pop("with", None), **known)


def _known(given: Data, schema: Data) -> Data:
    return {key: value for key, value in given.items() if key in schema["properties"]}


def uploaded(data: str) -> bytes:
    try:
        return b64decode(data)
    except ValueError:
        raise UsageError("The file did not arrive whole.", "Try again.") from None
