"""Keeps what a roll changed: the values that each sheet must then have, and how they go into its text."""
