"""Functions that read a score otherwise than as it stands."""

from collections.abc import Callable

from rulewright.built_ins.record import BuiltIn, Play, Takes
from rulewright.domains import types
from rulewright.domains.types import Type
from rulewright.model.characters import Missing
from rulewright.model.values import Kind, Value
from rulewright.notation.kept_dice import without_bonus
from rulewright.problems import Code, Mistake


def _if_given(play: Play, attempt: Callable[[], Value], otherwise: Callable[[], Value]) -> Value:
    try:
        return attempt()
    except Missing:
        return otherwise()


def _type_of_either(attempt: Type, otherwise: Type) -> Type:
    if attempt.kind is not otherwise.kind:
        raise Mistake(Code.WRONG_TYPE, f"The first is {attempt.kind}, but the second is {otherwise.kind}.")
    either = types.join([attempt, otherwise])
    return either._replace(extent=either.extent and either.extent.loosely()) if either.kind is Kind.NUMBER else either


IF_GIVEN = BuiltIn(
    "if_given",
    {"x": Takes.ATTEMPT, "otherwise": Takes.ATTEMPT},
    "`x`; or `otherwise`, if that needs an input that a sheet lacks",
    _if_given,
    _type_of_either,
    "{} (or, where that is not known, {})".format,
    gives_way=True,
)
DICE_OF = BuiltIn(
    "dice_of",
    {"kept": Takes.KEPT_DICE},
    "a roll of only its dice, without any number that is added to them",
    lambda play, kept: play.roll(without_bonus(kept)),
    lambda kept: types.number(None),
    "only the dice of {}".format,
    rolls=True,
    gives_way=True,
)
