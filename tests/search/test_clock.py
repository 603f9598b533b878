import pytest

from advisor.search.budget import Budget, Clock


def play_turns(lengths):
    """The time given to each decision of an agent that takes exactly its share."""
    now = [0.0]
    clock, turns = Clock(Budget(1.0), lambda: now[0]), []
    for length in lengths:
        turns.append([])
        for _ in range(length):
            with clock:
                turns[-1].append(clock.share())
                now[0] += clock.share()
            now[0] += 5  # the arena's own time
        clock.next_turn()
    return turns, clock


def test_a_turn_never_overspends_and_no_decision_goes_without():
    turns, clock = play_turns([1, 30, 4, 0, 9])
    assert all(sum(turn) < 1 and all(share > 0 for share in turn) for turn in turns)
    assert clock.total == pytest.approx(sum(map(sum, turns)))


@pytest.mark.parametrize("length", [2, 7])
def test_the_time_comes_to_be_spread_evenly_and_mostly_used(length):
    last = play_turns([length] * 20)[0][-1]
    assert sum(last) > 0.85
    assert max(last) < 1.2 * min(last)
