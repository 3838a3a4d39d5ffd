"""Which strategy answers most. Strategies are ranked only where they faced the same puzzles."""

import statistics
from collections.abc import Iterable
from dataclasses import dataclass

from .results import ANY_PLAN, Row, Run

JOBS = {"all": "all: list the solutions", "count": "count: count the solutions",
        "explore": "explore: visit every state"}
OPTIMAL, ANY, EXACT = "Optimal plans", "Any plan", "Exact answers"
NO_ANSWER, PARTIAL = "No answer", "Not ranked: ran on only some puzzles"


def question_of(run: Run, puzzle: str) -> str:
    """The job. `solve` is divided further, because other strategies apply to each part."""
    job, line = puzzle.partition("/")[0], run.lines.get(puzzle, {})
    if job != "solve" or "capacities" not in line:
        return JOBS.get(job, job)
    if within := line.get("within"):
        return "solve: any plan" if within == "any" else f"solve: within {within} of the optimum"
    is_moves = str(line.get("cost") or "moves").lower() == "moves"
    return "solve: fewest moves" if is_moves else "solve: least water or price"


def bound_of(run: Run, puzzle: str, rows: Iterable[Row]) -> float:
    """The best lower bound on a plan's cost: the optimum, if the key or any strategy gives it."""
    line = run.lines.get(puzzle, {})
    key = line.get("key")
    bounds = [key.get("cost") if isinstance(key, dict) else None]
    for row in rows:
        bounds += [row.lower_bound, row.cost if row.answer != ANY_PLAN else None]
    return max((bound for bound in bounds if isinstance(bound, int | float)), default=0)


def cost_ratio(row: Row, bound: float) -> float | None:
    if not row.seconds or row.cost is None:
        return None
    return row.cost / bound if bound else 1 if row.cost == 0 else None


def share(rows: list[Row]) -> str:
    return f"{sum(bool(row.seconds) for row in rows)} of {len(rows)}" if rows else "-"


@dataclass
class Standing:
    """One strategy's rows for one question."""

    strategy: str
    rows: list[Row]

    @property
    def times(self) -> list[float]:
        return [row.median for row in self.rows if row.seconds]

    @property
    def is_optimal(self) -> bool:
        return all(row.answer != ANY_PLAN for row in self.rows)


@dataclass
class Ranking:
    run: Run
    question: str
    puzzles: dict[str, dict[str, Row]]

    @property
    def job(self) -> str:
        return next(iter(self.puzzles)).partition("/")[0]

    def groups(self) -> dict[str, list[Standing]]:
        """Each group is sorted by its answers, and then by the time that they took."""
        standings: dict[str, Standing] = {}
        for rows in self.puzzles.values():
            for name, row in rows.items():
                standings.setdefault(name, Standing(name, [])).rows.append(row)
        groups: dict[str, list[Standing]] = {
            name: [] for name in (EXACT, OPTIMAL, ANY, NO_ANSWER, PARTIAL)}
        for standing in sorted(standings.values(), key=lambda s: (-len(s.times), sum(s.times))):
            groups[PARTIAL if len(standing.rows) < len(self.puzzles)
                   else NO_ANSWER if not standing.times
                   else EXACT if self.job != "solve"
                   else OPTIMAL if standing.is_optimal else ANY].append(standing)
        return {name: group for name, group in groups.items() if group}

    def ranked(self) -> list[Standing]:
        return [standing for name, group in self.groups().items() if name != PARTIAL
                for standing in group]

    def unsupported(self) -> list[str]:
        """The strategies that have no row here, because they do not apply."""
        asked = {name for puzzle in self.puzzles for name in self.run.unsupported.get(puzzle, ())}
        return sorted(asked.difference(*self.puzzles.values()))

    def headline(self) -> str:
        sentences = []
        for name, group in self.groups().items():
            if name in (NO_ANSWER, PARTIAL):
                continue
            best = [other.strategy for other in group if len(other.times) == len(group[0].times)]
            what = {EXACT: "answers", OPTIMAL: "optimal plans", ANY: "plans of any cost"}[name]
            sentences.append(f"Most {what}: {', '.join(best)} ({share(group[0].rows)}).")
        return " ".join(sentences) or "No strategy that ran on all of these answered any."

    def cost_summary(self, standing: Standing) -> str:
        ratios = [ratio for row in standing.rows if (ratio := cost_ratio(
            row, bound_of(self.run, row.puzzle, self.puzzles[row.puzzle].values())))]
        if standing.is_optimal:
            return ""
        if not ratios:
            return "unknown"
        return f"{statistics.geometric_mean(ratios):,.2f}, worst {max(ratios):,.2f}"

    def table(self) -> list[list[str]]:
        """The first row is the header, and a row of one cell is a group's heading."""
        families = list(dict.fromkeys(map(self.run.family, self.puzzles)))
        families = families if len(families) > 1 else []
        has_costs = not all(standing.is_optimal for group in self.groups().values()
                            for standing in group)
        leaders = [standing.strategy for standing in self.ranked()[:1]]
        cells = [["strategy", "answered", *(family or "other" for family in families),
                  *["cost / bound"] * has_costs]]
        for name, group in self.groups().items():
            cells.append([name])
            for standing in group:
                total = share(standing.rows)
                # The leader's count on the same puzzles makes a partial count mean something.
                for leader in leaders * (name == PARTIAL):
                    same = [self.puzzles[row.puzzle][leader] for row in standing.rows]
                    total += f" ({leader}: {sum(bool(row.seconds) for row in same)})"
                by_family = [share([row for row in standing.rows
                                    if self.run.family(row.puzzle) == family])
                             for family in families]
                cells.append([standing.strategy, total, *by_family,
                              *[self.cost_summary(standing)] * has_costs])
        if names := self.unsupported():
            cells.append([f"Does not apply: {', '.join(names)}"])
        return cells


def rank(run: Run) -> list[Ranking]:
    rankings: dict[str, Ranking] = {}
    for puzzle, rows in run.by_puzzle().items():
        question = question_of(run, puzzle)
        rankings.setdefault(question, Ranking(run, question, {})).puzzles[puzzle] = rows
    return list(rankings.values())


def contradictions(run: Run) -> list[str]:
    """The puzzles whose answers cannot all be right, as with a heuristic that overestimates."""
    found = []
    for puzzle, rows in run.by_puzzle().items():
        answered = [row for row in rows.values() if row.seconds]
        # A peer gives a count without a digest.
        proved = {row.answer if row.answer.startswith("cost") else row.answer.partition(" ")[0]
                  for row in answered if row.answer != ANY_PLAN}
        bound = bound_of(run, puzzle, answered)
        if (len(proved) > 1 or any(row.cost is not None and row.cost < bound for row in answered)
                or ("unsolvable" in proved and any(row.answer == ANY_PLAN for row in answered))):
            found.append(puzzle)
    return found
