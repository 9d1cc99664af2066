"""Functions that count a group of characters or a list, pick from it or put it in order."""

from collections.abc import Callable

from rulewright.built_ins.record import BuiltIn, Play, Takes
from rulewright.domains import extents, types
from rulewright.domains.types import Type, member_of, some_of
from rulewright.model.characters import Group
from rulewright.model.lists import Entries
from rulewright.model.values import Kind, Value
from rulewright.notation.dice import whole_count
from rulewright.notation.numbers import Number
from rulewright.notation.syntax import Call, Compare
from rulewright.problems import Code, Mistake
from rulewright.problems.wording import all_of, counted

Measure = Callable[[Value], Value]
Members = Group | Entries


def _not_empty(group: Members) -> Members:
    if not len(group):
        hint = "Test `count(...) > 0` first, with an `if` or an earlier outcome."
        what = "a member of a group" if isinstance(group, Group) else "an entry of a list"
        raise Mistake(Code.NOT_APPLICABLE, f"This asks for {what} that is empty.", hint)
    return group


FIRST = BuiltIn(
    "first",
    {"group": Takes.GROUP},
    "its first member",
    lambda play, group: _not_empty(group)[0],
    member_of,
    "the first of {}".format,
    gives_way=True,
    minds_order=True,
)
ONE_OF = BuiltIn(
    "one_of",
    {"group": Takes.GROUP},
    "one of its members, at random",
    lambda play, group: play.draw_from(_not_empty(group), 1)[0],
    member_of,
    "one of {} at random".format,
    rolls=True,
    gives_way=True,
)


def _drawn(play: Play, group: Members, n: Number) -> Members:
    if whole_count(n, "things to draw") > len(group):
        left = counted(len(group), "member") if isinstance(group, Group) else counted(len(group), "entry", "entries")
        hint = "Test `count(...)` first, or draw `min(..., count(...))`."
        raise Mistake(Code.OUT_OF_BOUNDS, f"This draws {n} from only {left}.", hint)
    return type(group)(play.draw_from(group, int(n)))


def _type_of_drawn(group: Type, n: Type) -> Type:
    if n.fixed is not None:
        whole_count(n.fixed, "things to draw")
    return some_of(group)


_DRAWN = BuiltIn(
    "draw",
    {"list": Takes.GROUP, "n": Takes.NUMBER},
    "`n` of its entries at random, with none put back",
    _drawn,
    _type_of_drawn,
    lambda group, n: f"{n} drawn from {group} at random",
    rolls=True,
)


def _in_order(play: Play, by: Measure, *groups: Members) -> Members:
    members: list[Value] = [member for group in groups for member in group]
    members = list(dict.fromkeys(members)) if isinstance(groups[0], Group) else members
    return type(groups[0])(map(members.__getitem__, play.highest_first([by(member) for member in members])))


def _type_in_order(by: Type, *groups: Type) -> Type:
    if {group.kind for group in groups} == {Kind.GROUP, Kind.LIST}:
        raise Mistake(Code.WRONG_TYPE, "Characters and the entries of a list cannot be put in one order.")
    return some_of(types.join(groups))


IN_ORDER = BuiltIn(
    "in_order",
    {"by": Takes.MEASURE, "group": Takes.GROUP},
    "the members of these groups, with the highest `by` first",
    _in_order,
    _type_in_order,
    lambda by, *groups: f"{all_of(groups)}, all in one order by {by}, highest first and ties as listed",
    repeats=True,
    gives_way=True,
    minds_order=True,
)


def _by_measure(end: str, pick: Callable[..., Value]) -> BuiltIn:
    return BuiltIn(
        end,
        {"by": Takes.MEASURE, "group": Takes.GROUP},
        f"the first member with the {end} `by`",
        lambda play, by, group: pick(_not_empty(group), key=lambda member: play.settle(by(member))),
        lambda by, group: member_of(group),
        lambda by, group: f"whoever of {group} has the {end} {by}",
        minds_order=True,
    )


def _type_of_count(group: Type) -> Type:
    size = group.dice and group.dice.size
    return types.number(extents.between(0, size.high if size else extents.ENDLESS))


_HOW_MANY = BuiltIn(
    "count",
    {"group": Takes.GROUP_OR_FLAGS},
    "how many members it has, or how many of its flags are `yes`",
    lambda play, group: len(group) if isinstance(group, Members) else group.tally(int),
    _type_of_count,
    "the number of {}".format,
)
_MEASURED = {end: _by_measure(end, pick) for end, pick in (("highest", max), ("lowest", min))}


def for_groups(function: BuiltIn, call: Call, starts_with_a_value: bool) -> BuiltIn:
    """Some functions of dice and tables have a namesake for groups, which the way that it is called tells apart."""
    if function.name in _MEASURED and any(name.key == "by" for name, _ in call.keywords):
        return _MEASURED[function.name]
    if function.name == _DRAWN.name and starts_with_a_value:
        return _DRAWN
    is_counted_whole = len(call.arguments) == 1 and not isinstance(call.arguments[0], Compare)
    return _HOW_MANY if function.name == _HOW_MANY.name and is_counted_whole else function
