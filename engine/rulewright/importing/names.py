"""Names for tables and columns, from their titles."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence

from rulewright.loading.build_values import checked_name
from rulewright.notation.words import fold_name, fold_word
from rulewright.problems import Mistake, Source, Span, UsageError

_MOST_WORDS = 6


def require_name(name: str) -> str:
    try:
        return checked_name(Span(Source("", b""), 0, 0, name), also_reserved=("otherwise",))
    except Mistake as mistake:
        raise UsageError(mistake.message, mistake.hint) from None


def name_from(title: str, kind: str) -> str:
    """`kind` stands in for a title with no letters, and goes before one that is no name by itself."""
    title = re.sub("['’]", "", unicodedata.normalize("NFKC", title).lower())
    words = "".join(letter if f"a{letter}".isidentifier() else " " for letter in title).replace("_", " ").split()
    name = "_".join(word[:40] for word in words[:_MOST_WORDS])
    try:
        return require_name(name)
    except UsageError:
        return f"{kind}_{name}".removesuffix("_")


def name_as_spelt(title: str, kind: str) -> str:
    """Like `name_from`, and it keeps the capitals of a title that is only words."""
    try:
        return require_name(title.replace(" ", "_"))
    except UsageError:
        return name_from(title, kind)


def table_names(titles: Sequence[str], name: str | None, taken: Sequence[str] = ()) -> list[str]:
    """`name` is that of the one table, or goes before the name of each of several."""
    if name and len(titles) == 1 and not taken:
        return [name]
    own = (name_from(f"{name} {title}" if name else title, "table") for title in titles)
    return distinct([*taken, *own])[len(taken) :]


def distinct(names: Iterable[str]) -> list[str]:
    """The second `find` becomes `find_2`."""
    taken, uses, found = set[str](), Counter[str](), []
    for name in names:
        free = name
        while fold_word(free) in taken:
            uses[fold_name(name)] += 1
            free = f"{name}_{uses[fold_name(name)] + 1}"
        taken.add(fold_word(free))
        found.append(free)
    return found
