"""Which reading of the rules an editor goes by."""

from collections.abc import Iterable

from rulewright.api import Loaded
from rulewright.checking.analysis import Analysis
from rulewright.loading.locations import display_name
from rulewright.problems import Code


def first_with(file: str, readings: Iterable[Loaded]) -> Loaded | None:
    """The one that the file is read as part of."""
    return next((loaded for loaded in readings if file in map(display_name, loaded.files)), None)


def sound_analysis(loaded: Loaded) -> Analysis | None:
    """None if a file could not be read. The last that there was then stands in."""
    return None if any(problem.code == Code.YAML_SYNTAX for problem in loaded.problems) else loaded.analysis
