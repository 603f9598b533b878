def test_only_enter_shows_the_next_seat_its_screen(play, tmp_path):
    (table := tmp_path / "table.toml").write_text('game = "alien-transmission"\nseat = "each"')
    said = play("", "", "armada", "1; build inner", "undo", "quit", "log", arguments=[table], typed=True).out
    assert "Pass the computer to Red." in said and "Enter alone goes on" in said
    assert said.partition("Enter when it is yours> quit")[2].split()[:2] == ["Saved", "in"]
