"""`rulewright new`."""

import os
from argparse import Namespace
from pathlib import Path

from rulewright.cli.request import load, whole_ruleset
from rulewright.loading.locations import MAIN_FILES, bundled, locate, main_file
from rulewright.problems import UsageError
from rulewright.problems.wording import listed
from rulewright.reports.terminal import printable
from rulewright.starting import PAGES_WORKFLOW, RULES_WORKFLOW, SCHEMA_FILE, ci_files, starter
from rulewright.starting.origin import UNKNOWN_SOURCE

_WORKFLOW_RUNS = {RULES_WORKFLOW: "check", PAGES_WORKFLOW: "site"}


def run(arguments: Namespace) -> int:
    if arguments.extends and arguments.use:
        raise UsageError("Give only one of `--extends` and `--use`.", "Either file can be given the other key later.")
    folder = Path(arguments.folder)
    base = whole_ruleset(name) if (name := arguments.extends or arguments.use) else None
    repository = _repository_above(folder)
    root, main = repository or folder, folder / MAIN_FILES[0]
    texts = ci_files(arguments.pages, folder.resolve().relative_to(root.resolve()).as_posix())
    files = {(folder if name == SCHEMA_FILE else root) / name: text for name, text in texts.items()}
    workflows = {root / name: command for name, command in _WORKFLOW_RUNS.items() if name in texts}
    if arguments.pages and not base and main_file(folder):
        files = {path: text for path, text in files.items() if not os.path.lexists(path)}
    else:
        # A repository's workflows serve all its rulesets.
        kept = [path for path in workflows if repository and os.path.lexists(path)]
        files = {main: _starter(folder, base, bool(arguments.extends))} | {
            path: text for path, text in files.items() if path not in kept
        }
        if taken := [path for path in (*files, folder / MAIN_FILES[1]) if os.path.lexists(path)]:
            raise UsageError(f"Nothing was written, as {listed(taken)} would be in the way.", "Choose another folder.")
    _write(files)
    _explain_workflows(workflows, files, is_above=bool(repository))
    if root / PAGES_WORKFLOW in files:
        print('To publish it, open the repository\'s Settings on GitHub and, under Pages, choose "GitHub Actions".')
    if base and not _is_bundled(base) and not locate(base).resolve().is_relative_to(root.resolve()):
        print(printable(f"`{base}` is outside the repository that the workflow checks out: copy it in for CI to pass."))
    if main in files:
        print(printable(f"Open {main.as_posix()}: its comments say what to try."))
    return 0


def _starter(folder: Path, base: str | None, is_house_rule: bool) -> str:
    title = folder.resolve().name or "Rules"
    named = (_as_written(base, folder), load(base, ())) if base else None
    return starter(title, extends=named) if is_house_rule else starter(title, use=named)


def _write(files: dict[Path, str]) -> None:
    for path, text in files.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("x", encoding="utf-8") as file:
            file.write(text)
        print(printable(f"Wrote {path.as_posix()}"))


def _explain_workflows(commands: dict[Path, str], written: dict[Path, str], is_above: bool) -> None:
    for path, command in commands.items():
        if path not in written:
            print(
                printable(f"Left {path.as_posix()} as it is: see that it runs `rulewright {command}` on this folder.")
            )
    texts = [written[path] for path in commands if path in written]
    if texts and is_above:
        print("Workflows are at the root of the repository, as GitHub looks for them nowhere else.")
    if any(UNKNOWN_SOURCE in text for text in texts):
        where = "each workflow" if len(texts) > 1 else "the workflow"
        print(f"Before you push, fill in OWNER in {where}: it is part of the address that Rulewright came from.")


def _repository_above(folder: Path) -> Path | None:
    """The root of the git repository that `folder` is in, unless it is that root itself."""
    here = folder.resolve()
    root = next((path for path in (here, *here.parents) if os.path.lexists(path / ".git")), here)
    return None if root == here else _seen_from(Path(), root)


def _seen_from(folder: Path, path: Path) -> Path:
    try:
        return Path(os.path.relpath(path.resolve(), folder.resolve()))
    except ValueError:  # On Windows, no relative path leads to another drive.
        return path.resolve()


def _is_bundled(name: str) -> bool:
    return bundled().get(name.casefold()) == locate(name)


def _as_written(name: str, folder: Path) -> str:
    if _is_bundled(name):
        return name.casefold()
    route = _seen_from(folder, locate(name))
    return route.as_posix() if route.is_absolute() or route.parts[0] == ".." else f"./{route.as_posix()}"
