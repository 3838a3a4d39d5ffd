"""Reward functions, called as the trainers call them."""

import inspect
from types import SimpleNamespace

import decant
import pytest
from decant import Puzzle

TAP = Puzzle([3, 5], moves="all", goal=4)
NONE = Puzzle([2, 6], moves="all", goal=3)
RIGHT = "fill B\npour B A\nempty A\npour B A\nfill B\npour B A"
THINKING = f"Try this:\nfill A\nfill A\nNo, that is wrong.\n\nFinal answer:\n{RIGHT}"


def message(role, content):
    return {"role": role, "content": content}


@pytest.mark.parametrize("chat, score", [
    ([message("assistant", RIGHT), message("user", "Thanks!")], 1),
    ([message("assistant", None), message("tool", RIGHT)], 0),
    ([message("assistant", RIGHT), message("user", "Sure?"), message("assistant", "No.")], 0),
    ([message("user", RIGHT)], 0),
    ([], 0),
    ([message("assistant", [{"type": "thinking", "thinking": "impossible"},
                            {"type": "text", "text": RIGHT[:9]},
                            {"type": "text", "text": RIGHT[9:]}])], 1),
    ([SimpleNamespace(role="assistant", content=[SimpleNamespace(type="text", text=RIGHT)])], 1),
])
def test_only_the_last_assistant_message_counts(chat, score):
    assert decant.rewards([chat], TAP) == [score]


def test_a_puzzle_in_every_shape():
    row = {"id": 1, **TAP.to_dict(), "start": None}
    assert decant.rewards([RIGHT] * 3, [TAP, TAP.to_json(), row], prompts=[]) == [1, 1, 1]
    assert decant.rewards([RIGHT, "a\0"], row) == [1, 0]
    assert decant.rewards(["impossible", "fill A"], NONE.to_json()) == [1, 0]


@pytest.mark.parametrize("completions, puzzle", [
    (RIGHT, TAP), ([message("assistant", RIGHT)], TAP), ([[RIGHT]], TAP), ([RIGHT], [TAP, TAP]),
])
def test_what_could_be_misread_is_refused(completions, puzzle):
    with pytest.raises(ValueError):
        decant.rewards(completions, puzzle)


def test_final_and_allow_idle():
    assert decant.rewards([THINKING], TAP, final=True) == [1] != decant.rewards([THINKING], TAP)
    idle = "empty A\n" + RIGHT
    assert decant.rewards([idle], TAP, allow_idle=True) == [0.929] != decant.rewards([idle], TAP)


def test_verl_calls_by_keyword_or_by_position():
    right = {"score": 1, "acc": 1}
    assert right == decant.verl_reward(data_source="jugs", solution_str=THINKING, extra_info={},
                                       ground_truth=TAP.to_json(), reward_router_address=None,
                                       final=True)
    assert decant.verl_reward("jugs", RIGHT, TAP.to_dict(), None) == right


def test_partial_credit_is_no_accuracy_for_verl():
    assert decant.verl_reward("jugs", "fill B, pour B A", TAP) == {"score": 0.133, "acc": 0}
    longer = decant.verl_reward("jugs", "fill A\nempty A\n" + RIGHT, TAP)
    assert longer == {"score": 0.875, "acc": 1}


def test_a_row_of_another_task_gets_no_reward():
    assert decant.rewards(["42", RIGHT], puzzle=[None, TAP.to_json()]) == [None, 1]


def test_verifiers_passes_everything_by_keyword():
    assert decant.verifiers_reward(prompt=[], completion=[message("assistant", RIGHT)], state={},
                                   answer=TAP.to_json(), info={}, parser=None, task=None) == 1
    # A plural name would make it a function of whole groups.
    assert not any(name in ("completions", "answers", "states")
                   for name in inspect.signature(decant.verifiers_reward).parameters)


def test_a_prompt_words_vessels_and_every_alternative():
    prompt = Puzzle([5, "inf"], start=[5, 0], goal="split:2|total:4|_,3").prompt()
    for words in ("B (unlimited)", "B is never full", "at least one of these",
                  "- the water is shared equally among 2 jugs\n",
                  "- the jugs hold exactly 4 litres together\n", "- B holds 3 litres\n"):
        assert words in prompt
