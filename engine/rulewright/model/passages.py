"""The author's own wording of a rule."""

from rulewright.notation.syntax import Node, record
from rulewright.problems import Span


@record
class Passage:
    """A `rule`: pieces of Markdown, and the formulas that stand between them. Nothing that is rolled reads it."""

    span: Span
    parts: tuple[str | Node, ...]
    # The one that it replaces, if it takes that in with `{old}`.
    old: "Passage | None" = None

    @property
    def placeholders(self) -> list[Node]:
        return [part for part in self.parts if isinstance(part, Node)]
