"""The legal steps as data, and the blanks for what is too much to list."""

from collections.abc import Sequence

from advisor.games.alien_transmission.codes import CAPACITY, MAX_DECK, MESSAGE_LENGTH, NO_PLAY, SYMBOLS, Kind, Phase
from advisor.games.alien_transmission.file.writing import ALL_SECTORS, TOKENS
from advisor.games.alien_transmission.model import split_message, split_move, split_play
from advisor.games.alien_transmission.position import Position
from advisor.games.alien_transmission.report.board import picture
from advisor.games.alien_transmission.report.events import card_text, mark_names, play_sentence, target
from advisor.games.alien_transmission.steps.notation import SILENCE
from advisor.protocol.board import Builder, Field, Option, Step
from advisor.text.sentences import count


def legal_steps(position: Position) -> list[Step]:
    if position.idle:
        return []
    engine, state = position.engine, position.state
    moves = dict.fromkeys(engine.legal(state)) or dict(engine.outcomes(state))
    return list({each.text: each for each in (step(position, move, moves[move]) for move in moves)}.values())


def step(position: Position, move: int, chance: float | None = None) -> Step:
    (kind, content), text = split_move(move), position.step(move)
    verb = text.partition(" ")[0]
    if kind == Kind.THREAT:
        return Step(text, verb, card_text(position, content), chance=chance)
    if kind == Kind.MESSAGE:
        signs = position.notation.message_text(content) if content else "nothing"
        label = f"{'Send' if position.phase == Phase.SEND else 'Sent:'} {signs}"
        pictures = [picture(position, symbol) for symbol, _ in split_message(content)]
        return Step(text, verb, label, chance=chance, pictures=pictures)
    seat, play = split_play(content)
    fields, place = position.rules.actions[play // 4].fields, target(position, seat, play)
    costs = [count(fields["pay_ships"], "ship")] * bool(fields["pay_ships"])
    costs += [f"{fields['pay_population']} population"] * bool(fields["pay_population"])
    label, verb = play_sentence(position, seat, play), "reveal" if position.phase == Phase.SHOW else "play"
    return Step(text, verb, label, [place], ", ".join(costs), chance, [place])


def builders(position: Position) -> list[Builder]:
    now, rules = position.snapshot, position.rules
    if position.idle:
        return _change_of_mind(position)
    if position.phase not in (Phase.SEND, Phase.RECEIVE):
        return []
    verb, label = ("transmit", "Send") if position.phase == Phase.SEND else ("receive", "The symbols")
    others = [rules.colours[seat] for seat in rules.seats if seat != now.lookout]
    whom = [Option("all", "Everyone"), *(Option(colour, colour.title()) for colour in others)]
    fields = [
        Field("Symbols", "many", symbols(position), least=1, most=MESSAGE_LENGTH),
        Field("To", "one", whom, ["all"]),
    ]
    return [
        Builder(label, f"{verb} {{}} to {{}}", fields),
        Builder("In two places", f"{verb} {{}} to {{}}, {{}} to {{}}", fields * 2),
        Builder("In three places", f"{verb} {{}} to {{}}, {{}} to {{}}, {{}} to {{}}", fields * 3),
    ]


def _change_of_mind(position: Position) -> list[Builder]:
    """A seat may swap its face-down card until the last seat has chosen."""
    now, notation = position.snapshot, position.notation
    if now.seat not in position.rules.seats or not 0 <= now.plays[now.seat] < NO_PLAY or min(now.plays) >= 0:
        return []
    plays = (play for play in range(NO_PLAY) if not position.engine.obstacle(position.state, now.seat, play))
    options = [Option(notation.play_text(now.seat, play), play_sentence(position, now.seat, play)) for play in plays]
    return [Builder("Change my action", "{}", [Field("Action", "one", options)])]


def symbols(position: Position) -> list[Option]:
    names = position.notation.names
    return [Option(names[symbol], names[symbol], "symbol", picture(position, symbol)) for symbol in range(SYMBOLS)]


def corrections(position: Position, setting: str) -> list[Builder]:
    now, rules, (key, _, which) = position.snapshot, position.rules, setting.partition(" ")
    if key == "planet" and which in (numbers := {str(rules.orbits[planet]): planet for planet in rules.planets}):
        fields = planet_fields(now.board.population[numbers[which]], now.board.marks[numbers[which]])
        return [Builder(f"Planet {which}", f"{setting} {{}} {{}}", fields)]
    if key == "variants":
        options = [Option(ALL_SECTORS, "All Sectors Standing"), Option(SILENCE, "None")]
        return [Builder("Variant", "variants {}", [Field("Variant", "one", options)])]
    counts = {"left": ("Threats left", now.left, now.size), "storm": ("Extra threats", now.storm, MAX_DECK)}
    counts |= {f"ships {rules.colours[seat]}": ("Ships", now.board.ships[seat], CAPACITY) for seat in rules.seats}
    if setting not in counts:
        return []
    label, value, most = counts[setting]
    return [Builder(label, f"{setting} {{}}", [Field(label, "count", value=[str(value)], most=most)])]


def planet_fields(population: int, marks: int) -> Sequence[Field]:
    tokens = [Option(token, token.title()) for token in TOKENS]
    return [
        Field("Population", "count", value=[str(population)], most=CAPACITY),
        Field("Tokens", "some", tokens, list(mark_names(marks)), empty=""),
    ]
