import advisor

NEW = ("adm sci tac sold", "veteran quick", "two", "fedcba", "cst", "ccest", "gre", "?", "?", "ss", "", "ttt", "jump")


def test_a_new_game_stops_at_the_opening_choices(play):
    position = play("new", *NEW, "", "3a", "off tel", typed=True).position
    document = position.document()
    assert [member["role"] for member in document["crew"]] == [
        "Admiral",
        "Science Officer",
        "Tactical Officer",
        "Soldier",
    ]
    assert (document["difficulty"], document["variants"], position.scenario.layout) == (
        "veteran",
        ["quick-game"],
        "two-trunks",
    )
    assert [member["tools"] for member in document["crew"]] == [["grenade"], [], [], ["jump pack"]]
    assert document["alerts"] == {"left": 21, "face_up": ["bugs 3 nest A", "offline teleporter"]}
    # Only the Admiral still has five Skills.
    assert [len(member["hand"]) for member in position.apply("discard command").document()["crew"]] == [4, 0, 2, 3]


def test_the_last_crew_and_map_are_remembered_but_not_the_nests(play):
    play("new", *NEW, typed=True)
    again = play("new", "", "", "", "start", typed=True)
    assert "Crew [adm sci tac sold]> " in again.out
    assert "Nests [ABCDEF]> " in again.out
    assert again.position.scenario.layout == "two-trunks"


def test_start_takes_the_last_crew_or_says_that_one_is_needed(play):
    assert "cannot start before this question" in play("new", "start", *NEW, typed=True).out
    assert play("new", "start", typed=True).position.scenario.role_names[0] == "Admiral"


def test_a_game_in_progress_is_entered_across_the_table(play, start):
    shuttle = ("3", "2", "7", "?", "", "", "hand +1", "est", "20", "bugs 4 nest C; off comm, 2a")
    tunnels = ("a1-3 b4-b5 c1-4 e1-4", "e1f 4 c3f 2 b6n 3 nestf 2", "b5n 2", "zap c2f")
    crew = ("", "cet", "", "e4n", "sa", "probe", "c4f", "ce", "", "a3f", "ccss", "", "ce", "sol", "")
    sitting = play("join", "adm sch ce sol", "", "", "", *shuttle, *tunnels, *crew, typed=True)
    assert "Not entered" not in sitting.out
    assert sitting.position == start


def test_an_answer_can_be_taken_back_or_given_out_of_turn(play):
    sitting = play("new", "adm sol", "insane", "back", "novice", "hand sol ccst", "crew spy sol", "start", typed=True)
    document = sitting.position.document()
    assert document["difficulty"] == "novice"
    assert [(member["role"], len(member["hand"])) for member in document["crew"]] == [("Spy", 0), ("Soldier", 4)]


def test_a_bad_answer_is_asked_again(play):
    sitting = play("new", "?", "tel", "adm adm", "adm", "", "a9, b30", "a3 b2 from a1", "aa", "ba", "start", typed=True)
    for reason in ("Telepath or Teleporter Chief", "listed twice", "1 to 27", "2 different letters"):
        assert reason in sitting.text
    assert sitting.position.document()["tunnels"] == {"A": 3, "B": {"from": "A1", "tiles": 2}, "revealed": []}


def test_a_set_up_resumes_where_it_was_left(play):
    play("new", *NEW[:6], typed=True)
    resumed = play("", *NEW[6:], typed=True)
    assert resumed.out.count("> ") == len(NEW[6:]) + 1
    assert len(resumed.position.document()["crew"][0]["hand"]) == 5


def test_a_pipe_is_asked_only_for_the_crew(play, tmp_path):
    path = tmp_path / "table.toml"
    assert play("crew adm sci tac sold", "hand adm ccst", f"export {path}", "quit").status == 0
    assert advisor.load(path).document()["crew"][0]["hand"] == ["command", "command", "science", "tactical"]


def test_a_tool_that_the_catalog_lacks_can_be_described(play):
    sitting = play("new", "sol", *[""] * 5, "tricorder", "Tricorder = draw 2", typed=True)
    assert 'Give its text too, as in "tricorder: Draw a Skill"' in sitting.text
    assert sitting.position.document()["crew"][0]["tools"] == ["Tricorder"]
    assert advisor.loads('[[crew]]\nrole = "Spy"\ntools = ["tricorder"]')


def test_an_answer_may_start_with_the_key_of_another_question(play):
    document = play(
        "join", "sol", *[""] * 8, "swarm +1", "", "", "", "offline comm", "start", typed=True
    ).position.document()
    assert (document["shuttle"]["anomalies"], document["shuttle"]["offline"]) == (["swarm +1"], [])
    assert document["alerts"]["face_up"] == ["offline comm", "?"]
