import tracemalloc


def test_a_game_that_has_been_played_leaves_only_its_record_in_memory(run):
    def peak(games):
        tracemalloc.start()
        try:
            assert run(f"arena --agent random --workers 1 --seed 1 --json --games {games}").json
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    peak(1)  # imports
    assert peak(80) - peak(8) < 72 * 5000
