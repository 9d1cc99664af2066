"""The type of an input, as it is declared."""

from math import ceil, floor

from rulewright.domains import extents, types
from rulewright.domains.extents import ENDLESS
from rulewright.domains.types import FLAG, EntryType, Type
from rulewright.model.ladders import Ladder
from rulewright.model.rules import Input
from rulewright.model.values import Kind


def type_of_input(wanted: Input) -> Type:
    if contents := wanted.contents:
        own = tuple([(key, _any_of(one)) for key, one in contents.each.items()])
        return Type(Kind.LIST, entry=EntryType(_any_of(contents.word), contents.table, own, wanted))
    if isinstance(wanted.choices_from, Ladder):
        return types.step(wanted.choices_from)
    if wanted.type.is_text and wanted.choices:
        return types.words(map(str, wanted.choices.values()))
    if not wanted.type.is_number:
        return FLAG if wanted.type.kind is Kind.FLAG else Type(wanted.type.kind)
    low, high = -ENDLESS if wanted.min is None else wanted.min, ENDLESS if wanted.max is None else wanted.max
    if wanted.choices:
        extent = extents.points(value for value in wanted.choices if not isinstance(value, str))
    elif wanted.type.is_whole:
        extent = extents.between(ceil(low), floor(high))
    else:
        extent = extents.between(low, high, whole=False)
    return types.number(extent if wanted.moving_bounds else extents.certain(extent)._replace(has_inputs=True))


def _any_of(wanted: Input) -> Type:
    """Each entry has its own, so nothing is known of how they go together."""
    found = type_of_input(wanted)
    return found._replace(extent=found.extent.loosely()) if found.kind is Kind.NUMBER and found.extent else found
