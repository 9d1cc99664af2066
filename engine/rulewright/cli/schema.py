"""`rulewright schema`."""

from argparse import Namespace

from rulewright.cli.arguments import words_of
from rulewright.loading.shape import schema_text


def run(arguments: Namespace) -> int:
    words_of(arguments, 0, 0)
    print(schema_text(), end="")
    return 0
