"""The files that a new game starts with, as text. Nothing here writes to a disk."""

from jinja2 import Environment, PackageLoader, StrictUndefined

from rulewright.loading.schema import schema_text
from rulewright.reports.files import sealed
from rulewright.reports.overview import yaml_scalar
from rulewright.ruleset import Ruleset
from rulewright.starting.guide import MARKER
from rulewright.starting.origin import UNKNOWN_SOURCE, installed_from
from rulewright.starting.samples import about_base, about_source

SCHEMA_FILE = "ruleset.schema.json"
RULES_WORKFLOW = ".github/workflows/rules.yml"
PAGES_WORKFLOW = ".github/workflows/pages.yml"

# How the new file names a ruleset, and that ruleset.
Base = tuple[str, Ruleset]

_TEMPLATES = Environment(
    loader=PackageLoader(__name__), undefined=StrictUndefined, trim_blocks=True, keep_trailing_newline=True
)
_TEMPLATES.filters |= {"yaml": yaml_scalar, "line": lambda text: " ".join(text.split())}


def starter(title: str, *, extends: Base | None = None, use: Base | None = None, names_commands: bool = True) -> str:
    """The text of `ruleset.yaml`: a house rule, a game that borrows, or else a small game of its own."""
    if extends:
        return _render("house-rule.yaml", title=title, names_commands=names_commands, **about_base(*extends))
    if use:
        return _render("borrower.yaml", title=title, **about_source(*use))
    return _render("ruleset.yaml", title=title)


def first_game(title: str) -> str:
    """What the page starts an author with, and its guide builds on."""
    return _render("first-game.yaml", title=title, marker=MARKER)


def ci_files(pages: bool = False, folder: str = ".") -> dict[str, str]:
    """The schema, which goes beside the rules, and the workflows, by their paths from the root of the repository.

    `folder` is where the game is in that repository.
    """
    install = {"source": installed_from(), "unknown": UNKNOWN_SOURCE}
    files = {SCHEMA_FILE: sealed(schema_text().encode()).decode(), RULES_WORKFLOW: _render("rules.yml", **install)}
    if pages:
        # With `./`, it is neither an option nor a bundled name. GitHub would work out a bare `${{`.
        game = folder if folder == "." else f"./{folder}".replace("${{", "${{ '${{' }}")
        files[PAGES_WORKFLOW] = _render("pages.yml", game=game, **install)
    return files


def _render(name: str, **values: object) -> str:
    return _TEMPLATES.get_template(f"{name}.jinja").render(values)
