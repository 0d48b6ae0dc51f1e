"""What is wrong with a script is told by every command that plays it, not only by `validate`."""

import pytest

import gamedef

QUICK = ("--seats", "random", "--backend", "interpreter", "--seed", "1")
COMMANDS = [("run", "--headless"), ("simulate", "--games", "2"), ("playtest", "--games", "2")]
NAMES_A_CARD = """\
gamedef: 1
game: pets
players: 1
library: [birds.yaml]
cards: [{name: Cat}, {name: Dog}, {name: Eel, copies: 0}]
flow: end game
score: count(cards where it.name == "%s")
"""


@pytest.mark.parametrize("command", COMMANDS, ids=lambda command: command[0])
def test_a_warning_is_shown_once_whether_or_not_the_game_is_cached(desk, command):
    pack = desk.pack(f"""
        zones: {{for_{command[0]}: {{}}}}
        abilities: [{{after: rest, do: 'say "{{top(deck).color}}"'}}]""")
    for _ in range(2):
        told = desk.run(*command, "tiny.yaml", "--pack", pack, *QUICK).stderr
        assert told.count("warning[unused]") == told.count("warning[gives-away]") == 1
        assert "extra.yaml:5:" in told


@pytest.mark.parametrize("command", COMMANDS, ids=lambda command: command[0])
@pytest.mark.parametrize(
    ("script", "code"), [("gain(sum(3..1))", "empty-range"), ("announce(count(deck) > 1)", "teaches-nothing")]
)
def test_a_mistake_stops_the_command(desk, command, script, code):
    pack = desk.pack(f"abilities: [{{after: rest, do: {script}}}]")
    result = desk.run(*command, "tiny.yaml", "--pack", pack, *QUICK)
    assert result.exit_code == 1 and f"error[{code}]" in result.stderr


def test_what_only_the_library_uses_is_not_unused_until_the_library_changes(desk):
    desk.write("pets.yaml", NAMES_A_CARD % "Cat" + "zones: {perch: {}}")
    for script, codes in (("shuffle perch", []), ("end game", ["unused"])):
        desk.write(
            "birds.yaml", f"gamedef: 1\npack: birds\nfor: pets\nabilities: [{{after: setup, do: {script}}}]"
        )
        assert [each.code for each in gamedef.load("pets.yaml").definition.warnings] == codes


@pytest.fixture
def pets(desk):
    desk.write("birds.yaml", "gamedef: 1\npack: birds\nfor: pets\ncards: [{name: Owl}]")
    desk.write("quiet.yaml", "gamedef: 1\ndeck: quiet\nfor: pets.yaml\nwithout: [Dog]")
    return lambda name: gamedef.load(desk.write("pets.yaml", NAMES_A_CARD % name), deck="quiet.yaml")


@pytest.mark.parametrize("name", ["Dog", "Eel", "Owl"])
def test_a_script_may_name_a_card_that_was_left_out_and_its_save_opens(pets, name):
    game = pets(name)
    assert game.definition.warnings == ()
    gamedef.Session(game, ["random"], seed=1).save("pets.json")
    assert gamedef.Session.resume("pets.json", backend="interpreter").state.scores() == (0,)


def test_a_game_may_not_name_a_card_that_none_of_its_files_has(pets):
    with pytest.raises(
        gamedef.GameError, match=r"pets.yaml:7:37: error.unknown-name.: Nothing is called Yak"
    ):
        pets("Yak")


def test_a_misspelt_name_does_not_make_an_expectation_hold(desk):
    pack = desk.pack("""tests: [{name: None is held, expect: 'not any(cards where it.name == "Swrod")'}]""")
    result = desk.run("test", pack)
    assert result.exit_code == 1 and "Nothing is called Swrod" in result.output
