"""What a player should know about how their position was read."""

from collections.abc import Iterator

from advisor.games.dangerous_planet.codes import Phase
from advisor.games.dangerous_planet.model.names import NEST_LETTERS
from advisor.games.dangerous_planet.phrases.abilities import BY_HAND, LIKE
from advisor.games.dangerous_planet.steps.notation import Table
from advisor.text.sentences import listing


def notes(here: Table) -> Iterator[str]:
    scenario, snapshot = here.scenario, here.snapshot
    if here.phase == Phase.OVER:
        return
    if gap := scenario.engine.artifact_gap(here.state):
        artifacts = f"{abs(gap)} Artifact{'s' * (abs(gap) > 1)}"
        problem = (
            f"The face-down tiles cannot hold {artifacts} of those unaccounted for"
            if gap > 0
            else f"The face-down tiles must hold {artifacts} more than the box has left"
        )
        yield f"{problem}, so the advisor comes as close as it can. Check collected, destroyed and revealed."
    if missing := [NEST_LETTERS[nest] for nest, parent in enumerate(scenario.tunnels.nest_parents) if parent is None]:
        yield f"The table has no Nest {' or '.join(missing)}: Bugs that would arrive there are not placed."
    shown = (scenario.cards[card].face for card in (snapshot.drawn, *snapshot.face_up_alerts) if card is not None)
    if unknown := [face.name for face in shown if face.by_hand and not face.like]:
        alerts = listing(dict.fromkeys(f'"{name}"' if name else "an Alert on the table" for name in unknown))
        yield (
            f"Nothing is known of {alerts}, so the advisor plans for a typical card of its colour. "
            f'"NAME = {LIKE} EFFECT" tells it more.'
        )
    elif any(
        card.copies > snapshot.seen.get(index, 0) and card.face.by_hand and not card.face.like
        for index, card in enumerate(scenario.cards)
    ):
        yield "Some cards to come are resolved by hand: the advisor treats each as a typical card of its deck."
    yield from reminders(here)
    others = [card for seat in range(len(snapshot.crew)) if seat != snapshot.turn for card in _own_cards(here, seat)]
    if others:
        yield f"Also resolved by hand: {', '.join(dict.fromkeys(others))}."


def reminders(here: Table) -> Iterator[str]:
    """Of the cards by hand that the current player may use or must obey, which a plan may well leave out."""
    scenario, snapshot = here.scenario, here.snapshot
    if here.phase == Phase.OVER:
        return
    relics = (scenario.relics[relic] for relic in sorted(snapshot.relics))
    usable = [*_own_cards(here, snapshot.turn), *(_named("Relic", card.name) for card in relics if card.by_hand)]
    if usable:
        yield f"Remember {listing(dict.fromkeys(usable))}. The advisor leaves cards by hand to you."
    anomalies = [scenario.anomalies[anomaly] for anomaly in snapshot.anomalies]
    if binding := [_named("Anomaly", anomaly.title) for anomaly in anomalies if anomaly.by_hand]:
        yield f"Remember to apply {listing(dict.fromkeys(binding))} by hand."


def _own_cards(here: Table, seat: int) -> Iterator[str]:
    role = here.scenario.roles[seat]
    if role.by_hand:
        yield f"the {role.name}'s ability"
    for tool in here.snapshot.crew[seat].tools:
        if here.scenario.tools[tool.kind].by_hand:
            yield f'the {role.name}\'s Tool "{here.scenario.tool_names[tool.kind]}"'


def _named(kind: str, name: str) -> str:
    return f'the {kind} "{name}"' if name and not name.startswith(BY_HAND) else f"the unnamed {kind}"
