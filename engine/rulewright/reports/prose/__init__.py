"""Formulas and other values in words, for readers who never see the YAML."""

from rulewright.reports.prose.formulas import Prose

__all__ = ["Prose"]
