"""What to tell an author who pasted a formula from a book or from another roller."""

import re
from collections.abc import Callable

from rulewright.notation.foreign_dice import FOREIGN_DICE, respell
from rulewright.notation.numbers import PLAIN_DASHES
from rulewright.problems import Code, Mistake, Span
from rulewright.problems.hints import Hint, Rewording, write
from rulewright.problems.wording import quoted

Advice = tuple[str, str]

_DICE_HINT = "Dice are written like `2d6!`, `4d6kh3`, `dice(2, 6, reroll=1, explode=6)` or `count(5d10 >= 8)`."
_ONE_DIE = re.compile(r"1?d[0-9]+", re.IGNORECASE)


def _dice(match: re.Match[str]) -> Advice:
    return f"{quoted(match[0])} is another roller's way to write dice.", respell(match[0]) or _DICE_HINT


def _average(match: re.Match[str]) -> Advice:
    number, dice, count, sides, bonus = match.groups()
    mean = int(count or 1) * (int(sides) + 1) // 2 + int("".join((bonus or "0").translate(PLAIN_DASHES).split()))
    hint = f"Write `{dice}` to roll, or `{number}` for the fixed amount."
    if mean != int(number) or match[0].startswith(f"{number}("):
        hint += f" To multiply, write `{number} * ({dice})`."
    return f"{quoted(match[0])} looks like an average, followed by its dice.", hint


def _command(match: re.Match[str]) -> Advice:
    return f"`{match[1]}` is a chat command, and no part of a formula.", write(match[2], "Write only `{}`.")


def _inline(match: re.Match[str]) -> Advice:
    return "Double brackets are another roller's way to mark a roll.", write(f"({match[1].strip()})")


def _label(match: re.Match[str]) -> Advice:
    hint = "Take it away. To label a part, give it a name of its own under `values` or `effects`."
    return f"A formula has no labels such as {quoted(match[0])}.", Hint.of(hint, Rewording(""))


def _attribute(match: re.Match[str]) -> Advice:
    asked, braced, bare = match.groups()
    name = re.sub(r"\W+", "_", (asked or bare or braced.removesuffix("|max").split("|")[-1]).strip())
    name += "_max" if braced and braced.endswith("|max") else ""
    return (
        f"{quoted(match[0])} is another roller's way to read a score.",
        f"Write `{name}`, and list it under `inputs`.",
    )


def _group(match: re.Match[str]) -> Advice:
    parts = [part.strip() for part in match[1].split(",")]
    end, extreme = ("lowest", "min") if match[2].lower() == "l" else ("highest", "max")
    listed, kept = ", ".join(parts), int(match[3] or 1)
    if kept == 1:
        hint: str = write(f"{extreme}({listed})")
    elif all(map(_ONE_DIE.fullmatch, parts)):
        hint = write(f"{end}(pool({listed}), k={kept})")
    else:
        hint = "Give each total a name under `values`, and choose among them with `max` and `min`."
    return f"{quoted(match[0])} is another roller's way to keep some of a group.", hint


def _twice(match: re.Match[str]) -> Advice:
    sides, rest, word = match.groups()
    end = "h" if word[0] in "aA" else "l"
    return f"`{word}` is another roller's way to roll twice and keep one.", write(f"2d{sides}k{end}1{rest}")


_PATTERNS: dict[str, Callable[[re.Match[str]], Advice]] = {
    r"^\s*([/!](?:r|roll|gr|gmr|gmroll|br|sr))\s+(.+)": _command,
    r"\[\[(.+?)\]\]": _inline,
    r"(?<!\w)[{(]([^{}(),]+(?:,[^{}(),]+)+)[})]k([hl]?)([0-9]{0,4})(?!\w)": _group,
    r"\?\{([^{}|]+)[^{}]*\}|@\{([^{}]+)\}|@(\w[\w.]*)": _attribute,
    r"(?<![\w.])([0-9]{1,6})\s*\((([0-9]{0,4})d([0-9]{1,4})(\s*[-+−–]\s*[0-9]{1,6})?)\)": _average,
    FOREIGN_DICE.pattern: _dice,
    r"(?<=[0-9)!%\s])\[[^\W\d][\w -]*\]": _label,
    r"(?<!\w)1?d([0-9]+)((?:\s*[-+]\s*\w+)*)\s+(?:with )?(adv|advantage|dis|disadv|disadvantage)(?!\w)": _twice,
}


def foreign_mistake(formula: Span, at: int) -> Mistake | None:
    """The mistake, if the place where a formula stops making sense lies within a spelling that we know."""
    for pattern, advise in _PATTERNS.items():
        for match in re.finditer(pattern, formula.written, re.IGNORECASE):
            start, end = (formula.start + edge for edge in match.span())
            if start <= at < end:
                return Mistake(Code.BAD_FORMULA, *advise(match), formula.part(start, end))
    return None
