"""`rulewright import`."""

import os
import shlex
import sys
from argparse import Namespace
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from rulewright import limits
from rulewright.api import read
from rulewright.cli.output import complain_of_problems
from rulewright.cli.request import load, whole_ruleset
from rulewright.cli.saving import require_new_yaml, save
from rulewright.importing.conversion import import_characters, import_tables
from rulewright.importing.options import Doubt, File, Options, Reading, TwoReadings
from rulewright.loading.storage import DISK, Disk
from rulewright.problems import UsageError
from rulewright.problems.wording import quoted
from rulewright.reports.terminal import printable


class _DiskWith(Disk):
    """And one file that may only have been printed."""

    def __init__(self, path: Path, text: str) -> None:
        self.path, self.data = path, text.encode()

    def read(self, path: Path, most: int) -> bytes:
        return self.data[:most] if path == self.path else super().read(path, most)

    def is_file(self, path: Path) -> bool:
        return path == self.path or super().is_file(path)


def run(arguments: Namespace) -> int:
    if arguments.output is not None:
        require_new_yaml(arguments.output)
    options = _options(arguments)
    game = load(arguments.into, arguments.house_rules) if arguments.into else None
    files = [_file(name) for name in arguments.files]
    try:
        if arguments.characters or game:
            imported = import_characters(files, options, game._analysis.rules if game else None, _bases(arguments))
        else:
            imported = import_tables(files, options)
    except TwoReadings as doubt:
        raise UsageError(doubt.message, _how_to_pick(doubt.readings)) from None

    if arguments.output is None:
        print(imported.yaml, end="", flush=True)
    account = [f"Found {imported.summary}."]
    account += [f"  {name}: {found}" for name, found in imported.found.items()]
    if imported.needs:
        account += ["The game that includes them needs:", *(f"  {line}" for line in imported.needs.splitlines())]
    account += [f"note: {_with_options(note)}" for note in imported.notes]
    print("\n".join(map(printable, account)), file=sys.stdout if arguments.output else sys.stderr)
    if arguments.output is not None:
        save(arguments.output, imported.yaml, is_signed=False)

    written = arguments.output or "output.yaml"
    if problems := read(written, files=_DiskWith(Path(written), imported.yaml + imported.needs)).problems:
        sys.stdout.flush()
        complain_of_problems(problems)
    return int(not imported.is_whole or any(problem.severity == "error" for problem in problems))


def _bases(arguments: Namespace) -> list[str]:
    """The game and its house rules, as the file that is written has to name them."""
    names = [whole_ruleset(arguments.into), *arguments.house_rules] if arguments.into else []
    folder = Path(arguments.output or "").parent
    return [Path(os.path.relpath(name, folder)).as_posix() if Path(name).exists() else name for name in names]


def _file(name: str) -> File:
    most = limits.FILE_BYTES + 1
    return File("", sys.stdin.buffer.read(most)) if name == "-" else File(name, DISK.read(Path(name), most))


def _options(arguments: Namespace) -> Options:
    are_characters = arguments.characters or arguments.into
    for option in ("name", "die", "weights"):
        if are_characters and getattr(arguments, option) is not None:
            raise UsageError(f"`--{option}` is for a table, and not for characters.", "Leave it out.")
    if arguments.map and not are_characters:
        raise UsageError("`--map` is for characters.", "Add `--characters` or `--into RULESET`.")
    if arguments.house_rules and not arguments.into:
        raise UsageError("`--with` needs a game to go on top of.", "Add `--into RULESET`.")
    columns = {}
    for pair in arguments.map:
        column, _, input_ = pair.rpartition("=")
        if not column.strip():
            raise UsageError(
                f"{quoted(pair)} names no column.", "Write `--map COLUMN=INPUT`, as in `--map Pace=speed`."
            )
        columns[column.strip()] = input_.strip()
    return Options(
        arguments.name, arguments.header, arguments.die, arguments.key, arguments.weights, arguments.decimal, columns
    )


def _with_options(note: str) -> str:
    return f"{note} {_how_to_pick(note.readings)}".rstrip() if isinstance(note, Doubt) else note


def _how_to_pick(readings: Sequence[Reading]) -> str:
    return " ".join(f"If {one.words}, add `{shlex.join(_words_for(one.change))}`." for one in readings)


def _words_for(change: Mapping[str, Any]) -> Iterator[str]:
    for field, value in change.items():
        if field == "header":
            yield "--header" if value else "--no-header"
        elif field == "columns":
            yield from (word for column, input_ in value.items() for word in ("--map", f"{column}={input_}"))
        else:
            yield from (f"--{field}", value)
