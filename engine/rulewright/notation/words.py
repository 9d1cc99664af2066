"""When two spellings are the same name, or the same word."""

import re
import unicodedata
from functools import lru_cache

DASHES = "‐‑‒–—―−﹣－"
_SEPARATORS = re.compile(rf"[\s_\-{DASHES}]+")
_FLAGS = {"true": True, "yes": True, "false": False, "no": False}

KEYWORDS = frozenset({"if", "else", "and", "or", "not", "in"})
RESERVED = KEYWORDS | _FLAGS.keys() | {"roll", "old", "passes"}


@lru_cache(maxsize=4096)
def fold_name(name: str) -> str:
    return unicodedata.normalize("NFC", unicodedata.normalize("NFD", name.strip()).casefold())


@lru_cache(maxsize=4096)
def fold_word(word: str) -> str:
    """Like a name, and spaces, dashes and `_` are alike, as are straight and curly apostrophes."""
    return _SEPARATORS.sub(" ", fold_name(word)).replace("’", "'")


def parse_flag(text: str) -> bool | None:
    return _FLAGS.get(fold_name(text))


def label_of(name: str) -> str:
    """A name as it reads in a sentence."""
    return name.replace("_", " ")


def join_path(*keys: str) -> str:
    """As a house rule writes it."""
    return ".".join(f'"{key}"' if "." in key else key for key in keys)
