"""A solver for water-jug puzzles.

>>> len(list(solutions(Puzzle([8, 5, 3]))))
16

Every search takes the keywords `threads`, `time_limit` (in seconds) and `memory_limit` (in bytes,
or such as "2G"). Most also take `strategy`, `heuristic` and `shortcuts`.

Bad input raises ValueError. A search that hits a limit raises GaveUp, which says nothing about
whether there is a solution. Searches release the GIL, and stop on Ctrl-C.
"""

from ._grading import assert_correct, generate, verify
from ._puzzle import Plan, Puzzle, State
from ._results import Count, Exploration, GaveUp, HeuristicReport, Solution, SurveyRow, Verdict
from ._rewards import reward, rewards, verifiers_reward, verl_reward
from ._search import count, draw, explore, export, merge, solutions, solve, survey
from ._strategies import Space, check_heuristic, compare, strategies

__all__ = [
    "Count", "Exploration", "GaveUp", "HeuristicReport", "Plan", "Puzzle", "Solution", "Space",
    "State", "SurveyRow", "Verdict", "assert_correct", "check_heuristic", "compare", "count",
    "draw", "explore", "export", "generate", "merge", "reward", "rewards", "solutions", "solve",
    "strategies", "survey", "verifiers_reward", "verify", "verl_reward",
]

# Pickles name a class by its module, so it must be the public one.
for _class in (Count, Exploration, GaveUp, HeuristicReport, Puzzle, Solution, SurveyRow, Verdict):
    _class.__module__ = __name__
