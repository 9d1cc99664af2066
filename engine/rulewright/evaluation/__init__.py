"""Runs the rules. Rolling and odds share this evaluator, and differ only in where chance comes from."""
