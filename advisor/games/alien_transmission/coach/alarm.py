"""The alarm: the game will probably be lost in this round, or the seat's own sector left empty."""

from collections.abc import Sequence

from advisor.coaching.coach import Alarm
from advisor.games.alien_transmission.coach.rounds import Round, places, threat_names
from advisor.games.alien_transmission.codes import OPEN_TABLE
from advisor.games.alien_transmission.phrases import COLOURS
from advisor.games.alien_transmission.position import Position
from advisor.games.alien_transmission.view.plans import planets_text, possible_threats
from advisor.protocol.advice import Advice
from advisor.text.sentences import listing

ALARMING = 0.5  # the chance of a fall


def alarm(position: Position, advice: Advice) -> Alarm | None:
    now, threats = position.snapshot, possible_threats(position)
    falls = [(cards, chance, fallen) for cards, chance in threats if (fallen := _last_to_fall(position, cards))]
    if sum(chance for _, chance, _ in falls) < ALARMING:
        return None
    cards, _, fallen = falls[0]
    lost = _is_lost(position, position.play_out(position.plays_after(()), cards)[0].population)
    whose = "a" if now.seat == OPEN_TABLE else "your"
    ending, names = "the game is lost" if lost else f"{whose} sector is left empty", threat_names(position, cards)
    when = f"when {names} strikes" if now.drawn else f"if the threat is {names}"
    chosen = position.play_out(position.plays_after(advice.best.moves), cards)[0].population
    open_sectors = {at // 2 for at in fallen} - {at // 2 for at in fallen if chosen[at]}
    savable = open_sectors & {at // 2 for at in fallen if _can_save(position, at, cards)}
    one_is_enough = lost and not now.all_sectors
    if not open_sectors or (one_is_enough and any(chosen)):
        verdict = "It can be stopped"
    elif not (savable if one_is_enough else savable == open_sectors):
        verdict = "The advisor sees no sure way to stop it"
    elif now.seat in (OPEN_TABLE, *savable):
        verdict = "It can be stopped, though other things may come first"
    else:
        verdict = f"It is up to {listing(COLOURS[seat].title() for seat in sorted(savable))} to stop it"
    text = f"If nobody acts, {planets_text(position, fallen)} will fall {when}, and {ending}. {verdict}."
    return Alarm(text, places(position, fallen))


def _last_to_fall(position: Position, cards: Sequence[int]) -> list[int]:
    """The planets of each sector that the threat would leave empty, if that is this seat's or loses the game."""
    before, after = Round.of(position, position.plays_after(()), cards)
    seat, planets = position.snapshot.seat, range(len(before.population))
    emptied = [at for at in planets if before.population[at] and not after.population[at] + after.population[at ^ 1]]
    return [at for at in emptied if seat in (OPEN_TABLE, at // 2) or _is_lost(position, after.population)]


def _is_lost(position: Position, population: Sequence[int]) -> bool:
    """Once a sector has been left empty."""
    return bool(position.snapshot.all_sectors) or not any(population)


def _can_save(position: Position, planet: int, cards: Sequence[int]) -> bool:
    seat, known = planet // 2, position.plays_after(())
    plays = () if seat in known else position.allowed_plays(seat)
    return any(position.play_out(known | {seat: play}, cards)[0].population[planet] for play in plays)
