"""A solver for water-jug puzzles.

>>> len(list(solutions(Puzzle([8, 5, 3]))))
16

Bad input raises ValueError. A search that hits a limit raises GaveUp, which says nothing about
whether there is a solution. Searches release the GIL, and stop on Ctrl-C.
"""

from ._grading import assert_correct, generate, rewards, verify
from ._puzzle import Plan, Puzzle, State
from ._results import Count, Exploration, GaveUp, HeuristicReport, Solution, Verdict
from ._search import count, draw, explore, export, merge, solutions, solve
from ._strategies import Space, check_heuristic, compare, strategies

__all__ = [
    "Count", "Exploration", "GaveUp", "HeuristicReport", "Plan", "Puzzle", "Solution", "Space",
    "State", "Verdict", "assert_correct", "check_heuristic", "compare", "count", "draw", "explore",
    "export", "generate", "merge", "rewards", "solutions", "solve", "strategies", "verify",
]

# Pickles name a class by its module, so it must be the public one.
for _class in (Count, Exploration, GaveUp, HeuristicReport, Puzzle, Solution, Verdict):
    _class.__module__ = __name__
