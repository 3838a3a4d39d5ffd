"""A price for each move, as the commands show it."""

import json

from conftest import results, run

PUZZLE = ["4,7", "--moves=all", "--goal=0,5"]
COST = "--cost=fill:A=2,fill:B=7,empty:A=1,empty:B=5,pour:A:B=3,pour:B:A=1+2/l"


def test_verify_charges_each_move_its_own_price():
    plan = "fill B\npour B A\nempty A\npour B A\nfill B\npour B A\nempty A\npour B A\n"
    words = ["verify", "4,7", "--moves=all", "--goal=2", COST]
    cost = 7 + (1 + 2 * 4) + 1 + (1 + 2 * 3) + 7 + (1 + 2 * 1) + 1 + (1 + 2 * 4)
    run(*words, stdin=f"{plan}Cost: {cost}\n")
    [verdict] = results(*words, stdin=f"{plan}Cost: {cost + 1}\n", code=1)
    assert verdict["verdict"] == "wrong-claim"


def test_an_entry_that_prices_no_move_is_only_a_warning():
    assert '"fill:A=2" has no effect' in run("solve", "8,5,3", "--cost=pour=2,fill:A=2").stderr
    assert '"fill=2" has no effect' in run("survey", "1-2,3", "--cost=fill=2").stderr
    assert not run("solve", *PUZZLE, COST).stderr
    [result] = results("batch", stdin='{"capacities":[8,5,3],"cost":"empty=1/unit"}')
    assert result["cost"] == 7 and "empty=1/unit" in result["warnings"][0]


def test_the_prompt_gives_every_price(tmp_path):
    run("generate", "--jugs=2", "--cost=pour=1+2/unit,fill:B=3/unit,empty:B=0", "--out", tmp_path)
    assert ("a pour costs 1 plus 2 for each litre that it shifts, a fill 1 and an emptying 1, "
            "except that to fill B costs 3 for each litre that it shifts and to empty B costs 0."
            in json.loads((tmp_path / "prompts.jsonl").read_text())["prompt"])


def test_a_survey_keeps_both_orders_of_jugs_whose_prices_differ():
    def choices(cost):
        rows = run("survey", "2-3,2-3", "--moves=all", "--cost", cost, "--json").stdout.splitlines()
        return [row["capacities"] for row in map(json.loads, rows) if "capacities" in row]

    assert choices("fill:A=2") == [[2, 2], [2, 3], [3, 2], [3, 3]]
    assert choices("fill:A=2,fill:B=2") == choices("fill=2/unit") == [[2, 2], [2, 3], [3, 3]]


def test_shards_join_only_if_their_prices_are_the_same():
    def shard(index, cost):
        return run("count", *PUZZLE, "--optimal", "--json", f"--shard={index}/2", cost).stdout

    first = shard(1, "--cost=fill:A=2/unit")
    run("merge", stdin=first + shard(2, "--cost=fill=2/l,fill:B=1"))
    run("merge", stdin=first + shard(2, "--cost=fill:B=2/unit"), code=2)
