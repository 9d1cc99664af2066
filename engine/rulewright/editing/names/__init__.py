"""Finds every place where a name stands, and renames it."""

from rulewright.editing.names.renaming import Mention, Names

__all__ = ["Mention", "Names"]
