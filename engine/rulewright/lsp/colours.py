"""Colours, as the protocol's semantic tokens."""

from lsprotocol import types

from rulewright.editing.colours import Colour, colours_in
from rulewright.lsp.features import Asked

# Only the protocol's own types, as those are what themes have colours for.
_TOKEN_TYPES: dict[Colour, str] = {
    "dice": "type",
    "number": "number",
    "range": "number",
    "name": "variable",
    "function": "function",
    "keyword": "keyword",
    "placeholder": "keyword",
    "sign": "operator",
}
LEGEND = types.SemanticTokensLegend(sorted(set(_TOKEN_TYPES.values())), [])


def semantic_tokens(asked: Asked, params: types.SemanticTokensParams) -> types.SemanticTokens:
    """Five numbers for each, of which the line and column count from the one before."""
    numbers, last = list[int](), types.Position(0, 0)
    for part in colours_in(asked.columns.draft()) if asked.is_ours else ():
        place = asked.columns.range(part.start, part.end)
        start, kind = place.start, LEGEND.token_types.index(_TOKEN_TYPES[part.colour])
        column = start.character - (last.character if start.line == last.line else 0)
        numbers += [start.line - last.line, column, place.end.character - start.character, kind, 0]
        last = start
    return types.SemanticTokens(numbers)
