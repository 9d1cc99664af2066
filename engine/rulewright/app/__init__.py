"""All that the page in the browser knows of games, behind one function. It touches no network, and writes no file."""

from rulewright.app.answering import answer

__all__ = ["answer"]
