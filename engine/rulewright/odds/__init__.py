"""Exact odds, from the evaluator that rolls. docs/architecture-odds.md walks through a small case.

A pass is replayed once for each way that it can go. It branches on what a rule reads, not on what was rolled.
That gives a Step, which serves for all inputs that read the same. Loops and follow-ups are then only arithmetic.
"""
