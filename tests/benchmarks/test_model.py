from benchmarks.model import evaluated_again


def test_a_prefix_is_evaluated_again_only_when_another_prompt_came_between():
    assert evaluated_again(["tax\n\none", "tax\n\ntwo", "cash\n\none"]) == 0
    assert evaluated_again(["tax\n\none", "cash\n\none", "tax\n\ntwo"]) > 0
