"""Help for whoever is typing a rule file. It knows no editor."""

from rulewright.editing.answers import Completion, Edit, Fix, Hover, Offer, Position, Target
from rulewright.editing.assistant import Assistant

__all__ = ["Assistant", "Completion", "Edit", "Fix", "Hover", "Offer", "Position", "Target"]
