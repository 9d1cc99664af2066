"""Functions that throw dice, or read pools."""

from rulewright.built_ins.record import BuiltIn, Play, TableType, Takes, Test
from rulewright.domains import extents, types
from rulewright.domains.dice_extents import chained, faces_of, total_of
from rulewright.domains.extents import ENDLESS, Extent
from rulewright.domains.types import Handful, Type
from rulewright.model.operators import add, lowest
from rulewright.model.values import Value
from rulewright.notation.dice import Die, Keep, dice_count, plain_die, spell_plain_dice, whole_count, with_rules
from rulewright.notation.numbers import Number
from rulewright.notation.syntax import Dice
from rulewright.problems.wording import all_of

_SMALL_NUMBERS = dict(enumerate(("none", "one", "two", "three", "four", "five", "six")))


def _dice(
    play: Play,
    n: Number,
    sides: Value,
    explode: Number | None = None,
    extra: Number | None = None,
    reroll: Number | None = None,
) -> Value:
    die = with_rules(plain_die(sides), explode, extra, reroll)
    return play.throw(dice_count(n), die)


def _fixed_die(sides: Type | list[Type]) -> Die | None:
    if not isinstance(sides, list):
        return None if sides.fixed is None else plain_die(sides.fixed)
    faces = [face.fixed for face in sides if face.fixed is not None]
    return plain_die(faces) if len(faces) == len(sides) else None


def _faces_within(sides: Type | list[Type]) -> Extent | None:
    if isinstance(sides, list):
        return types.union(face.extent for face in sides)
    return extents.between(1, max(1, int(sides.extent.high))) if sides.extent else None


def _type_of_dice(
    n: Type, sides: Type | list[Type], explode: Type | None = None, extra: Type | None = None, _: Type | None = None
) -> Type:
    if n.fixed is not None:
        dice_count(n.fixed)
    explodes_at, extra_at = (threshold.fixed if threshold else None for threshold in (explode, extra))
    die = _fixed_die(sides)
    faces = faces_of(with_rules(die, explodes_at, extra_at)) if die else _faces_within(sides)
    if faces and explode and (not die or explodes_at is None):
        faces = extents.between(faces.low if faces.low > 0 else -ENDLESS, ENDLESS)
    if not (extra and faces and n.extent):
        return types.pool(faces, n.extent)
    # Its dice do not vary freely, as some are only there because of others.
    pool = types.pool(faces.loosely(), extents.between(n.extent.low, ENDLESS))
    return pool if extra_at is None else pool._replace(extent=total_of(chained(faces, extra_at), n.extent))


def _dice_in_words(
    n: str, sides: str, explode: str | None = None, extra: str | None = None, reroll: str | None = None
) -> str:
    """`sides` is as in "6 sides", or "faces 1, 2 and 3"."""
    size = sides.removesuffix(" sides")
    die = spell_plain_dice(1, int(size)) if size.isdecimal() else ""
    if die[1:].isdecimal():
        dice = n + die if n.isdecimal() else f"a number of {die} equal to {n}"
    elif n.isdecimal():
        dice = f"{'a die' if n == '1' else f'{n} dice'} with {sides}"
    else:
        dice = f"a number of dice equal to {n}, each with {sides}"
    return _with_rules_in_words(dice, explode, extra, reroll)


def _with_rules_in_words(dice: str, explode: str | None, extra: str | None = None, reroll: str | None = None) -> str:
    rules = [
        reroll and f"rerolling {reroll} or less once",
        explode and f"rolling again and adding whenever a die shows {explode} or more",
        extra and f"with one more die for each that comes to {extra} or more",
    ]
    return ", ".join([dice, *filter(None, rules)])


def notation_in_words(node: Dice) -> str:
    """Plain dice stay as they are written."""
    count, die, keep = node.count, node.die, node.keep
    dice = f"{count}{die.name}" if count != 1 or node.span.written.startswith("1") else die.name
    if die.digit:
        dice += f" ({die.digit.name}s read as digits)"
    elif not isinstance(die.faces, range):
        dice = _dice_in_words(str(count), f"faces {all_of(list(map(str, die.faces)))}")
    words = _with_rules_in_words(dice, None if die.explode is None else str(die.explode))
    if not keep or keep.dice == count:
        return words
    end = "high" if keep.highest else "low"
    if keep.dice == 1 and words == f"2{die.name}":
        return f"the {end}er of two {die.name}"
    return f"{words}, keeping the {end}est {_SMALL_NUMBERS.get(keep.dice, keep.dice)}"


DICE = BuiltIn(
    "dice",
    {"n": Takes.NUMBER, "sides": Takes.SIDES} | dict.fromkeys(("explode", "extra", "reroll"), Takes.NUMBER),
    "a pool of `n` dice",
    _dice,
    _type_of_dice,
    _dice_in_words,
    optional=3,
    rolls=True,
)


def _type_of_pool(*pools: Type) -> Type:
    total = size = types.number(extents.constant(0))
    handfuls = [pool.dice for pool in pools if pool.dice]
    for pool, handful in zip(pools, handfuls, strict=True):
        total, size = types.computed(add, [total, pool]), types.computed(add, [size, types.number(handful.size)])
    return total._replace(dice=Handful(types.union(handful.faces for handful in handfuls), size.extent))


POOL = BuiltIn(
    "pool",
    {"p": Takes.POOL},
    "several pools as one",
    lambda play, *pools: play.join(pools),
    _type_of_pool,
    lambda *pools: f"{all_of(pools)} together",
    repeats=True,
)


def _dice_of(pool: Type) -> Handful:
    """Its dice, marked as varying with whatever the pool varies with."""
    faces, size, *_ = pool.dice or Handful(None, None)
    if not (faces and pool.extent):
        return Handful(None, size)
    return Handful(faces._replace(reads=pool.extent.reads) if pool.extent.exact else faces.loosely(), size)


def _type_of_kept(p: Type, k: Type | None = None) -> Type:
    k = k or types.number(extents.constant(1))
    if k.fixed is not None:
        whole_count(k.fixed, "dice to keep")
    faces, size, *_ = _dice_of(p)
    return types.pool(faces, types.computed(lowest, [types.number(size), k]).extent)


def _keeping(end: str, mistaken_for: str) -> BuiltIn:
    return BuiltIn(
        end,
        {"p": Takes.POOL, "k": Takes.NUMBER},
        f"the pool of its {end} die, or `k` dice",
        lambda play, p, k=1: p.keep(Keep(end == "highest", whole_count(k, "dice to keep"))),
        _type_of_kept,
        lambda p, k=None: f"the {k} {end} dice of {p}" if k else f"the {end} die of {p}",
        optional=1,
        mistaken_for=mistaken_for,
    )


HIGHEST = _keeping("highest", "max")
LOWEST = _keeping("lowest", "min")


def _type_of_count(test: Test) -> Type:
    faces, size, *_ = _dice_of(test.pool)
    hits = extents.between(0, 1)
    if faces and test.target.fixed is not None and faces.values():
        hits = extents.apply(lambda face, edge: int(test.meets(face, edge)), [faces, test.target.extent])
    return types.number(size and total_of(hits, size))


COUNT = BuiltIn(
    "count",
    {"comparison": Takes.TEST},
    "how many of its dice meet one comparison",
    lambda play, test: test.pool.tally(lambda face: int(test.meets(face, test.target))),
    _type_of_count,
    "the number of dice in {}".format,
)


def _type_of_largest_set(p: Type) -> Type:
    size = _dice_of(p).size
    return types.number(size and extents.between(min(size.low, 1), size.high))


LARGEST_SET = BuiltIn(
    "largest_set",
    {"p": Takes.POOL_OR_WORDS},
    "the most dice that show the same face",
    lambda play, p: p.largest_set(),
    _type_of_largest_set,
    "the most dice of {} that match".format,
)


def _type_of_score(p: Type, table: TableType) -> Type:
    faces, size, *_ = _dice_of(p)
    table.look_up(types.number(faces))
    cells = table.cells.extent
    return types.number(cells and size and total_of(cells.loosely(), size))


SCORE = BuiltIn(
    "score",
    {"p": Takes.POOL, "table": Takes.TABLE},
    "the sum of each die's cell in the table",
    lambda play, p, table: play.score(p, table),
    _type_of_score,
    "the sum of what each die of {} is worth on the {} table".format,
)
