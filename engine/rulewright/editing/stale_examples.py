"""An example that the rules have left behind can be brought up to date, or dropped."""

from rulewright.editing.answers import Fix, Position
from rulewright.editing.drafts import Draft
from rulewright.editing.fixes import replaced
from rulewright.editing.layout import dropped
from rulewright.examples import Tested


def update_of(tested: Tested) -> Fix | None:
    """Only if all that it gets wrong is a figure or a word that it states, in its own file."""
    source = tested.example.span.source
    draft = Draft(source.lines)
    edits = [replaced(draft, span, now) if span.source == source else None for span, now in tested.updates]
    if not edits or None in edits or len(edits) != len(tested.problems):
        return None
    return Fix("Update the example", tuple(filter(None, edits)))


def drop_of(draft: Draft, at: Position) -> Fix | None:
    """For a problem that lies in an example."""
    piece = draft.piece_before(draft.offset(at)) if draft.holds(at) else None
    key = draft.key_at(piece.keys[:2]) if piece and piece.keys[1:] and piece.keys[0] == "examples" else None
    edit = key and dropped(draft, key)
    return Fix("Drop the example", (edit,)) if edit else None
