"""Our spelling of dice that are written for another roller, such as `4d6k3` or `2d6ro<2`."""

import operator
import re
from typing import NamedTuple

from rulewright.problems.hints import Hint, write

_SIGNS = "!!|!p|!|[kdp][hl]|[kd]|r[roa]?|xo?|e|c[sf]|min?|max?|s[ad]?"
_MODIFIER = re.compile(rf"({_SIGNS}|(?=[<>=]))([<>]=?|=|)([0-9]{{0,6}})")
FOREIGN_DICE = re.compile(
    rf"(?<![\w.])([0-9]{{0,4}})d([1-9][0-9]{{0,3}})((?:(?>{_SIGNS}|[<>=](?==?[0-9]))(?:[<>=]{{0,2}}[0-9]{{1,6}}+)?+)++)(?!\w)",
    re.IGNORECASE,
)
_MOST_FACES_LISTED = 100
_COMPARISONS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge, "==": operator.eq}


class _Roller(NamedTuple):
    name: str
    modifiers: dict[str, str]
    comparisons: dict[str, str]


_KEEPING = {"kh": "kh", "kl": "kl", "dh": "dh", "dl": "dl", "k": "kh", "d": "dl"}
_STRICT = {"": "==", "=": "==", "<": "<", ">": ">", "<=": "<=", ">=": ">="}
_ROLLERS = (
    _Roller(
        "Roll20",
        _KEEPING
        | {"!": "extra", "!!": "explode", "!p": "penetrate", "r": "reroll always", "ro": "reroll", "": "count"}
        | dict.fromkeys(("cs", "cf", "s", "sa", "sd"), "display"),
        _STRICT | {"<": "<=", ">": ">="},
    ),
    _Roller(
        "Foundry",
        _KEEPING
        | {"x": "extra", "xo": "extra once", "r": "reroll", "rr": "reroll always", "cs": "count", "cf": "count"}
        | {"min": "min", "max": "max"},
        _STRICT,
    ),
    _Roller(
        "Avrae",
        {"kh": "kh", "kl": "kl", "ph": "dh", "pl": "dl", "e": "extra", "ra": "one extra"}
        | {"rr": "reroll always", "ro": "reroll", "mi": "min", "ma": "max"},
        _STRICT,
    ),
)


class _Rule(NamedTuple):
    does: str
    comparison: str
    number: int

    def among(self, faces: list[int]) -> list[int]:
        return [face for face in faces if _COMPARISONS[self.comparison](face, self.number)]


def respell(written: str) -> str | None:
    """A hint for each way that other rollers read these dice; None if we have no spelling for any."""
    if not (match := FOREIGN_DICE.fullmatch(written.lower())):
        return None
    count, sides = int(match[1] or 1), int(match[2])
    readers: dict[str | None, list[str]] = {}
    for roller in _ROLLERS:
        if (rules := _rules(roller, match[3], sides)) is not None:
            readers.setdefault(_spell(count, sides, rules), []).append(roller.name)
    spelt = ((spelling, " and ".join(names)) for spelling, names in readers.items() if spelling)
    hint = " ".join(f"For what it means in {names}, write {spelling}." for spelling, names in spelt)
    if len(readers) == 1 and isinstance(only := next(iter(readers)), Hint):
        return Hint.of(hint, only.remedy)
    return hint or None


def _rules(roller: _Roller, modifiers: str, sides: int) -> list[_Rule] | None:
    rules = []
    for sign, comparison, number in _MODIFIER.findall(modifiers):
        if not (does := roller.modifiers.get(sign)):
            return None
        unsaid = sides if "extra" in does or does in ("explode", "penetrate") or sign == "cs" else 1
        if does != "display":
            rules.append(_Rule(does, roller.comparisons[comparison], int(number or unsaid)))
    return rules


def _spell(count: int, sides: int, rules: list[_Rule]) -> str | None:
    """It takes at most one rule for the die, then one to keep dice, then one to count them."""
    counting = rules.pop() if rules and rules[-1].does == "count" else None
    keeping = rules.pop() if rules and rules[-1].does in _KEEPING else None
    is_summed = not (counting or keeping)
    if len(rules) > 1:
        return None
    if rules and is_summed and (more := _second_throw(sides, rules[0])):
        return f"`first + {more}`, with `first: {count}d{sides}` under `values`"
    if not (pool := _pool(count, sides, rules[0], is_summed) if rules else f"{count}d{sides}"):
        return None
    if keeping and not (pool := _kept(pool, count, keeping)):
        return None
    return write(f"count({pool} {counting.comparison} {counting.number})" if counting else pool, "`{}`")


def _second_throw(sides: int, rule: _Rule) -> str | None:
    hits = f"count(first {rule.comparison} {rule.number})"
    if rule.does == "penetrate" and sides <= _MOST_FACES_LISTED and rule.comparison == "==" and rule.number == sides:
        return f"dice({hits}, {list(range(sides))}, explode={sides - 1})"
    return {"extra once": f"dice({hits}, {sides})", "one extra": f"dice(min({hits}, 1), {sides})"}.get(rule.does)


def _pool(count: int, sides: int, rule: _Rule, is_summed: bool) -> str | None:
    faces = list(range(1, sides + 1))
    met = rule.among(faces)
    if rule.does in ("explode", "extra") and met and met[0] > 1 and met[-1] == sides:
        # In a sum, it makes no difference whether the further roll is a die of its own.
        does = "explode" if is_summed else rule.does
        return (
            f"{count}d{sides}!" if does == "explode" and len(met) == 1 else f"dice({count}, {sides}, {does}={met[0]})"
        )
    if rule.does == "reroll" and met and met[0] == 1:
        return f"dice({count}, {sides}, reroll={met[-1]})"
    if sides > _MOST_FACES_LISTED:
        return None
    changed = {
        "reroll always": [face for face in faces if face not in met],
        "min": [max(face, rule.number) for face in faces],
        "max": [min(face, rule.number) for face in faces],
    }.get(rule.does)
    return f"dice({count}, {changed})" if changed else None


def _kept(pool: str, count: int, rule: _Rule) -> str | None:
    is_dropping = rule.does[0] == "d"
    if rule.comparison != "==" or (is_dropping and "extra" in pool):
        return None
    if not pool.startswith("dice("):
        return f"{pool}{rule.does}{rule.number}"
    end = "highest" if rule.does in ("kh", "dl") else "lowest"
    return f"{end}({pool}, k={max(count - rule.number, 0) if is_dropping else rule.number})"
