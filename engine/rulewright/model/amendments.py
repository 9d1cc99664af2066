"""What a house rule does, line by line."""

from typing import Literal, NamedTuple

from rulewright.problems import Source, Span


class Amendment(NamedTuple):
    """One path under `remove`, `change` or `add`. What changes only notes, or nothing, is none."""

    kind: Literal["added", "removed", "changed"]
    keys: tuple[str, ...]
    span: Span
    # Every key and scalar that it took away, and that it wrote, apart from notes.
    was: frozenset[str]
    now: frozenset[str]
    # The files that were written with it in mind: its own house rule's, and those of all that extend that.
    known_to: frozenset[Source]
