"""Every command's arguments and help. The command `NAME` is carried out by `run` in the module of that name."""

from argparse import SUPPRESS, ArgumentParser, ArgumentTypeError, Namespace, RawDescriptionHelpFormatter
from importlib.resources import files
from typing import Any, NamedTuple, NoReturn

from rulewright.problems import UsageError
from rulewright.problems.wording import closest, quoted, suggest


class Command(NamedTuple):
    usage: str
    job: str
    options: tuple[str, ...] = ()
    formats: tuple[str, ...] = ()


def _count(text: str) -> int:
    if not text.isdecimal() or len(text) > 9 or not int(text):
        raise ArgumentTypeError(f"{quoted(text)} is not a whole number, 1 or more")
    return int(text)


def _repeatable(metavar: str, help_: str) -> dict[str, Any]:
    return {"action": "append", "default": [], "metavar": metavar, "help": f"{help_} (repeatable)"}


_OPTIONS: dict[str, dict[str, Any]] = {
    "--with": _repeatable("HOUSE_RULE", "put a house rule on top: a file or a bundled name") | {"dest": "house_rules"},
    "--sheet": {"metavar": "FILE", "help": "take inputs from a character sheet"},
    "--formula": {"help": "use a formula such as 4d6kh3 in place of an action"},
    "--seed": {"type": int, "metavar": "N", "help": "roll the same dice as the last time with this number"},
    "--dice": {"metavar": "FACES", "help": "use real dice: their faces in order, such as 14,3"},
    "--ask": {"action": "store_true", "help": "ask for each die"},
    "--times": {"type": _count, "metavar": "N", "help": "roll this many times"},
    "--vary": _repeatable("NAME[=VALUES]", "try each of level=0..20, colour=red,blue, or all of colour"),
    "--only": _repeatable("NAME", "show just this outcome or effect"),
    "--sample": {"type": _count, "metavar": "N", "help": "estimate the odds from this many rolls"},
    "--plot": {"metavar": "FILE", "help": "also draw it, as .png or .svg"},
    "--strict": {"action": "store_true", "help": "fail on warnings too"},
    "--extends": {"metavar": "RULESET", "help": "start a house rule for this ruleset"},
    "-o --output": {"metavar": "FILE", "required": True, "help": "the file to write: .html or .md"},
    "--port": {"type": int, "default": 8020, "help": "the port to listen on (default: 8020; 0 picks a free one)"},
}
_ODDS_OPTIONS = ("--with", "--sheet", "--vary", "--only", "--plot", "--sample", "--seed")
_ODDS_FORMATS = ("json", "csv", "markdown")

COMMANDS = {
    "show": Command(
        "[RULESET [NAME]]",
        "List the bundled rulesets, a ruleset's actions, or the inputs and paths of one thing.",
        ("--with",),
        ("json",),
    ),
    "roll": Command(
        "RULESET ACTION [name=value ...]",
        "Roll an action and show its working.",
        ("--with", "--sheet", "--formula", "--seed", "--dice", "--ask", "--times"),
        ("json",),
    ),
    "odds": Command(
        "RULESET ACTION [name=value ...]",
        "Give the exact chance of each outcome, path and effect.",
        (*_ODDS_OPTIONS, "--formula"),
        _ODDS_FORMATS,
    ),
    "check": Command(
        "[PATH ...]",
        "Find the mistakes in rulesets. A folder is searched for them; the default is this one.",
        ("--with", "--strict"),
        ("json", "github"),
    ),
    "test": Command("[PATH ...]", "Run the examples of the rulesets that `check` would find.", (), ("json", "github")),
    "diff": Command(
        "OLD NEW [ACTION [name=value ...]]",
        "Show which rules differ and, for an action, its odds before and after. --with goes on top of NEW.",
        _ODDS_OPTIONS,
        _ODDS_FORMATS,
    ),
    "new": Command("FOLDER", "Start a ruleset or a house rule, with editor completion and CI.", ("--extends",)),
    "book": Command("RULESET -o FILE", "Write the rules as a handout.", ("--with", "-o --output")),
    "serve": Command("RULESET", "Open a workbench that follows your edits.", ("--with", "--sheet", "--port")),
    "schema": Command("", "Print the JSON Schema of a rule file, for editors."),
}


def examples_of(command: str) -> list[str]:
    """They name games, so they are kept out of the Python."""
    lines = files("rulewright.cli").joinpath("templates/help-examples.txt").read_text(encoding="utf-8").splitlines()
    return [line for line in lines if line.split()[1] == command]


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UsageError(f"{message[0].upper()}{message[1:]}.", f"See `{self.prog} --help`.")


def _overview() -> ArgumentParser:
    jobs = "\n".join(f"  {name:8}{command.job.split('. ')[0].rstrip('.')}" for name, command in COMMANDS.items())
    parser = _Parser(
        "rulewright",
        usage="rulewright COMMAND ...",
        description=f"Write a tabletop rule once: roll it, get its odds, print its handout.\n\ncommands:\n{jobs}",
        epilog=f"example:\n  {examples_of('roll')[0]}\n\nEach command has its own --help.",
        formatter_class=RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="store_true", help="show the version and exit")
    return parser


def _parser(name: str, command: Command) -> ArgumentParser:
    parser = _Parser(
        f"rulewright {name}",
        usage=f"rulewright {name} {command.usage} [options]",
        description=command.job
        + "\nRULESET is a bundled name, a YAML file or a folder." * ("RULESET" in command.usage),
        epilog="examples:\n" + "\n".join(f"  {example}" for example in examples_of(name)),
        formatter_class=RawDescriptionHelpFormatter,
    )
    parser.add_argument("words", nargs="*", help=SUPPRESS)
    for option in command.options:
        parser.add_argument(*option.split(), **_OPTIONS[option])
    if command.formats:
        parser.add_argument("--format", choices=("text", *command.formats), default="text", help="how to print it")
    return parser


def parse_arguments(argv: list[str]) -> tuple[str, Namespace]:
    argv = ["--help"] if argv in ([], ["help"]) else argv
    if argv[0].startswith("-"):
        overview = _overview()
        if overview.parse_args(argv).version:
            from importlib.metadata import version

            print(f"rulewright {version('rulewright')}")
        raise SystemExit(0)
    name, *rest = argv
    if name not in COMMANDS:
        raise UsageError(f"There is no command {quoted(name)}.", suggest(name, COMMANDS))
    # Their values may start with a minus sign, which argparse would take for another option.
    for option in ("--dice", "--formula"):
        if option in rest[:-1]:
            position = rest.index(option)
            rest[position : position + 2] = [f"{option}={rest[position + 1]}"]
    arguments, unknown = _parser(name, COMMANDS[name]).parse_known_intermixed_args(rest)
    if unknown:
        known = [flag for option in (*COMMANDS[name].options, "--format") for flag in option.split()]
        meant = closest(unknown[0], known, 0.75)
        hint = (
            f"Did you mean `{meant}`?"
            if meant
            else f"An input is written `name=value`. See `rulewright {name} --help`."
        )
        raise UsageError(f"`{name}` has no option {quoted(unknown[0])}.", hint)
    arguments.command = name
    return name, arguments


def words_of(arguments: Namespace, least: int, most: int, words: list[str] | None = None) -> list[str]:
    """The words that are no options, if there are as many as the command takes."""
    words = arguments.words if words is None else words
    command = COMMANDS[arguments.command]
    usage = f"Write `rulewright {arguments.command} {command.usage}`, as in `{examples_of(arguments.command)[0]}`."
    if len(words) < least:
        raise UsageError(f"`{arguments.command}` needs more to go on.", usage)
    if len(words) > most:
        hint = _spacing_hint(arguments, words[most]) if "name=value" in command.usage else usage
        raise UsageError(f"{quoted(words[most])} is one word too many.", hint)
    return words


def _spacing_hint(arguments: Namespace, word: str) -> str:
    if word.endswith((".yaml", ".yml")):
        return f"Give a character sheet as `--sheet {word}`, and a house rule as `--with {word}`."
    if getattr(arguments, "dice", None) and word.isdecimal():
        return f"Join the dice with commas: `--dice {arguments.dice},{word}`."
    if getattr(arguments, "vary", None) and not word.isidentifier():
        return f"Join them with `=`: `--vary {arguments.vary[-1]}={word}`."
    return "Inputs have no spaces in them: write `level=3`, `colour=dark_red`, or `wet=yes` for a flag."
