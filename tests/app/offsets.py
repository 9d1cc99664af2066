"""Places in a text, as the editor counts them."""

import re


def in_units(text):
    """As the editor holds it, with two bytes for each offset."""
    return re.sub("\r\n?", "\n", text).encode("utf-16-le")


def at(text, place):
    return in_units(text)[2 * place["from"] : 2 * place["to"]].decode("utf-16-le")


def offset_of(text, part):
    return in_units(text).index(in_units(part)) // 2
