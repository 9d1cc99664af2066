"""Every command's arguments and help. The command `NAME` is carried out by `run` in the module of that name."""

from argparse import ArgumentTypeError, BooleanOptionalAction
from importlib.resources import files
from typing import Any, NamedTuple

from rulewright.problems.wording import quoted


class Command(NamedTuple):
    """`positionals` has the `nargs` of each."""

    usage: str
    job: str
    positionals: dict[str, str | None]
    options: tuple[str, ...] = ()
    formats: tuple[str, ...] = ()

    @property
    def takes_inputs(self) -> bool:
        return "action" in self.positionals


def _count(text: str) -> int:
    if not text.isdecimal() or len(text) > 9 or not int(text):
        raise ArgumentTypeError(f"{quoted(text)} is not a whole number, 1 or more")
    return int(text)


def _number(text: str) -> float:
    try:
        return float(text)
    except ValueError:
        raise ArgumentTypeError(f"{quoted(text)} is not a plain number, such as 2 or 0.5") from None


def _repeatable(metavar: str, help_: str) -> dict[str, Any]:
    return {"action": "append", "default": [], "metavar": metavar, "help": f"{help_} (repeatable)"}


OPTIONS: dict[str, dict[str, Any]] = {
    "--with": _repeatable("HOUSE_RULE", "put a house rule on top: a file or a bundled name") | {"dest": "house_rules"},
    "--sheet": _repeatable("FILE", "take inputs from a character sheet") | {"dest": "sheets"},
    "--formula": {"help": "use a formula such as 4d6kh3 in place of an action"},
    "--seed": {"type": int, "metavar": "N", "help": "roll the same dice as the last time with this number"},
    "--dice": {"metavar": "FACES", "help": "use real dice: their faces in order, such as 14,3"},
    "--answers": {"help": "answer the questions in order, such as yes,harm,2"},
    "--ask": {"action": "store_true", "help": "ask for each die"},
    "--usual": {"action": "store_true", "help": "ask no questions, and take their defaults"},
    "--times": {"type": _count, "metavar": "N", "help": "roll this many times"},
    "--quiet": {"action": "store_true", "help": "give the result without the working"},
    "--save": {"action": "store_true", "help": "write what changed into the sheet files"},
    "--save-as": {"metavar": "FILE", "help": "write the actor to a new sheet"},
    "--vary": _repeatable("NAME[=VALUES]", "try each of level=0..20, colour=red,blue, or all of colour"),
    "--only": _repeatable("NAME", "show just this outcome or effect"),
    "--best": {"metavar": "GOAL", "help": "answer questions so as to get the most of this outcome, effect or place"},
    "--least": {"metavar": "GOAL", "help": "the same, for the least of it"},
    "--for": _repeatable("WHO", "whose questions those are: a character or group of the action, or me")
    | {"dest": "for_"},
    "--against": _repeatable("WHO", "who plays to spoil the goal"),
    "--sample": {"type": _count, "metavar": "N", "help": "estimate the odds from this many rolls"},
    "--within": {"type": _number, "metavar": "POINTS", "help": "the margin that an estimate goes on to (default: 1)"},
    "--effort": {"type": _number, "default": 1, "metavar": "N", "help": "allow this many times the limit of work"},
    "--exact": {"action": "store_true", "help": "past the limit of work, refuse and do not estimate"},
    "--plot": {"metavar": "FILE", "help": "also draw it, as .png or .svg"},
    "--full": {"action": "store_true", "help": "print the generated wording too, after each `rule`"},
    "--strict": {"action": "store_true", "help": "fail on warnings too"},
    "--extends": {"metavar": "RULESET", "help": "start a house rule for this ruleset"},
    "--name": {"help": "what to call the table, in place of its title"},
    "--characters": {"action": "store_true", "help": "read each row as a character, and each column as an input"},
    "--header": {"action": BooleanOptionalAction, "help": "whether the first row names the columns"},
    "--die": {"help": "what the table is rolled with, such as 2d6"},
    "--key": {"metavar": "COLUMN", "help": "the column of keys: its header, its number, or none"},
    "--weights": {"metavar": "COLUMN", "help": "the column that says how likely each row is, or none"},
    "--decimal": {"choices": (".", ","), "metavar": "SIGN", "help": "the sign before decimals: . or ,"},
    "--into": {"metavar": "RULESET", "help": "read characters, and match their columns to this game's inputs"},
    "--map": _repeatable("COLUMN=INPUT", "say which input a column of characters gives"),
    "--use": {"metavar": "RULESET", "help": "start a game that borrows parts of this ruleset"},
    "--pages": {"action": "store_true", "help": "also publish it on GitHub Pages; the game may be there already"},
    "-o --output": {"metavar": "FILE", "help": "the file to write; its suffix picks the format"},
    "--stdio": {"action": "store_true", "help": "talk on standard input and output, as it does anyway"},
    "--port": {"type": int, "default": 8020, "help": "the port to listen on (default: 8020; 0 picks a free one)"},
}
# `--formula` can stand in for both.
_RULESET_AND_ACTION: dict[str, str | None] = {"ruleset": "?", "action": "?"}
_PLAY_OPTIONS = ("--seed", "--dice", "--ask", "--answers", "--usual")
_ESTIMATE_OPTIONS = ("--sample", "--within", "--effort", "--exact", "--seed")
_BEST_PLAY_OPTIONS = ("--best", "--least", "--for", "--against", "--dice", "--answers")
_ODDS_OPTIONS = (
    "--with",
    "--sheet",
    "--vary",
    "--only",
    "--plot",
    *_BEST_PLAY_OPTIONS,
    *_ESTIMATE_OPTIONS,
    "-o --output",
)
_ODDS_FORMATS = ("json", "csv", "markdown")

COMMANDS = {
    "show": Command(
        "[RULESET [NAME]]",
        "List the bundled rulesets, a ruleset's actions, or the inputs and paths of one thing.",
        {"ruleset": "?", "name": "?"},
        ("--with",),
        ("json",),
    ),
    "roll": Command(
        "RULESET ACTION [name=value ...]",
        "Roll an action or a table, and show the working.",
        _RULESET_AND_ACTION,
        ("--with", "--sheet", "--formula", *_PLAY_OPTIONS, "--times", "--quiet", "--save", "--save-as"),
        ("json",),
    ),
    "odds": Command(
        "RULESET ACTION [name=value ...]",
        "Give the exact chance of each outcome, path and effect.",
        _RULESET_AND_ACTION,
        (*_ODDS_OPTIONS, "--formula"),
        _ODDS_FORMATS,
    ),
    "check": Command(
        "[PATH ...]",
        "Find the mistakes in rulesets. A folder is searched for them; the default is this one.",
        {"paths": "*"},
        ("--with", "--strict"),
        ("json", "github"),
    ),
    "test": Command(
        "[PATH ...]",
        "Run the examples of the rulesets that `check` would find.",
        {"paths": "*"},
        (),
        ("json", "github"),
    ),
    "diff": Command(
        "OLD NEW [ACTION [name=value ...]]",
        "Show which rules differ and, for an action, its odds before and after. --with goes on top of NEW.",
        {"old": None, "new": None, "action": "?"},
        _ODDS_OPTIONS,
        _ODDS_FORMATS,
    ),
    "new": Command(
        "FOLDER",
        "Start a ruleset or a house rule, with editor completion and CI.",
        {"folder": None},
        ("--extends", "--use", "--pages"),
    ),
    "import": Command(
        "FILE...",
        "Turn tables or a bestiary into rules. They may be Markdown, CSV, HTML, JSON or pasted text; - is stdin.",
        {"files": "+"},
        (
            "--name",
            "--header",
            "--die",
            "--key",
            "--weights",
            "--decimal",
            "--characters",
            "--into",
            "--with",
            "--map",
            "-o --output",
        ),
    ),
    "book": Command(
        "RULESET -o FILE",
        "Write the rules as a handout, in .html or .md.",
        {"ruleset": None},
        ("--with", "--sheet", "--full", "-o --output"),
    ),
    "serve": Command(
        "RULESET",
        "Play the game in a browser, on a page that follows your edits.",
        {"ruleset": None},
        ("--with", "--sheet", "--port"),
    ),
    "site": Command(
        "[RULESET] -o FOLDER",
        "Make a web site to play and edit in. With -o FILE.html, it is one file for players. It needs Node.js.",
        {"ruleset": "?"},
        ("--with", "-o --output"),
    ),
    "lsp": Command(
        "",
        "Help in your own editor, as a language server. The editor starts it, and it needs the `lsp` extra.",
        {},
        ("--stdio",),
    ),
    "schema": Command("", "Print the JSON Schema of a rule file, for editors.", {}, ("-o --output",)),
}


def examples_of(command: str) -> list[str]:
    """They name games, so they are kept out of the Python."""
    lines = files("rulewright.cli").joinpath("templates/help-examples.txt").read_text(encoding="utf-8").splitlines()
    return [line for line in lines if line.split()[1] == command]
