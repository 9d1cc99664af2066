"""Exact odds, from the evaluator that rolls.

A run is replayed once for each way that it can go. It branches on what a rule reads, not on what was rolled:
a roll stays undecided until a condition, a lookup or a call needs it, and then splits only as far as that needs.
"""
