"""Finds every place where a name stands, and renames it."""

from rulewright.editing.names.finding import Mention
from rulewright.editing.names.renaming import Names

__all__ = ["Mention", "Names"]
