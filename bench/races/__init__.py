"""The rows of bench/libraries.py. A module is named for an algorithm, and its `races(settings)` yields the rows."""
