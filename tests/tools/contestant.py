"""Small programs for the judge, written without decant. Usage: contestant.py PROBLEM [MISTAKE]"""

import heapq
import json
import math
import sys

PROBLEM = sys.argv[1]
MISTAKE = sys.argv[2] if len(sys.argv) > 2 else None
TEXT = sys.stdin.read()


def tap(state, sizes):
    """Fills, empties and pours, in the order of the problems' phrases, with the water moved."""
    (x, y), (a, b) = state, sizes
    right, left = min(x, b - y), min(y, a - x)
    return [
        ((a, y), a - x),
        ((x, b), b - y),
        ((0, y), x),
        ((x, 0), y),
        ((x - right, y + right), right),
        ((x + left, y - left), left),
    ]


def search(sizes, is_goal, start=(0, 0), by_water=False, banned=None):
    """Returns the goal state, the moves' numbers and the water moved; or None."""
    queue, seen, visits = [(0, 0, start, None, 0)], set(), []
    while queue:
        cost, _, state, trail, water = heapq.heappop(queue)
        if state in seen or state == banned:
            continue
        seen.add(state)
        visits += [trail[1]] if trail else []
        if is_goal(state):
            moves = []
            while trail:
                trail, move = trail
                moves.append(move)
            return state, visits if MISTAKE == "visiting-order" else moves[::-1], water
        for move, (after, amount) in enumerate(tap(state, sizes)):
            step = amount if by_water else 1
            heapq.heappush(
                queue, (cost + step, len(seen) * 6 + move, after, (trail, move), water + amount)
            )
    return None


def leetcode_365(x, y, target):
    unit = math.gcd(x, y)
    fits = target <= x + y or MISTAKE == "above-capacity"
    print("true" if fits and (target % unit == 0 or MISTAKE == "no-gcd") else "false")


def boj_14867(a, b, c, d):
    while MISTAKE == "too-slow" and b > 1000:
        search((a, b), lambda state: False)
    if MISTAKE == "start-is-goal" and (c, d) == (0, 0):
        return print(2)
    found = search((a, b), lambda state: state == (c, d))
    return print(len(found[1]) if found else -1)


def cses_3213(a, b, x):
    phrases = ["FILL A", "FILL B", "EMPTY A", "EMPTY B", "MOVE A B", "MOVE B A"]
    found = search((a, b), lambda state: state[0] == x, by_water=MISTAKE != "bfs-for-water")
    print(
        *(
            [f"{len(found[1])} {found[2]}", *(phrases[move] for move in found[1])]
            if found
            else [-1]
        ),
        sep="\n",
    )


def poj_3414(a, b, c):
    phrases = ["FILL(1)", "FILL(2)", "DROP(1)", "DROP(2)", "POUR(1,2)", "POUR(2,1)"]
    found = search((a, b), lambda state: c in state)
    print(
        *([len(found[1]), *(phrases[move] for move in found[1])] if found else ["impossible"]),
        sep="\n",
    )


def usaco_pails(x, y, most, wanted):
    seen = {}

    def visit(state, left):
        if state in seen and (MISTAKE == "shared-visited" or seen[state] >= left):
            return
        seen[state] = left
        for after, _ in tap(state, (x, y)) if left else []:
            visit(after, left - 1)

    visit((0, 0), most)
    print(min(abs(sum(state) - wanted) for state in seen))


def exercism_two_bucket(bucketOne, bucketTwo, goal, startBucket):
    start, banned = [(bucketOne, 0), (0, bucketTwo)][:: 1 if startBucket == "one" else -1]
    found = search(
        (bucketOne, bucketTwo),
        lambda state: goal in state,
        start,
        banned=None if MISTAKE == "forbidden-state" else banned,
    )
    side = found and int(found[0][1] == goal)
    print(
        json.dumps(
            {
                "moves": len(found[1]) + 1,
                "goalBucket": ["one", "two"][side],
                "otherBucket": found[0][1 - side],
            }
            if found
            else {"error": "impossible"}
        )
    )


def all_solutions(*numbers):
    jugs = len(numbers) // 2
    sizes, goal = numbers[:jugs], numbers[jugs:]
    paths, seen = [[(sizes[0],) + (0,) * (len(sizes) - 1)]], set()
    while paths:
        path = paths.pop()
        if path[-1] == goal:
            print(*path, sep=" -- ")
            continue
        seen.add(path[-1])
        for a, b in ((a, b) for a in range(len(sizes)) for b in range(len(sizes))):
            amount = min(path[-1][a], sizes[b] - path[-1][b])
            after = tuple(
                held + amount * ((jug == b) - (jug == a)) for jug, held in enumerate(path[-1])
            )
            if after not in (seen if MISTAKE == "lost-solutions" else path):
                paths.append([*path, after])


PROGRAM = globals()[PROBLEM.replace("-", "_")]
PROGRAM(**json.loads(TEXT)) if TEXT.startswith("{") else PROGRAM(*map(int, TEXT.split()))
