"""What a player should know about how their position was read."""

from collections.abc import Iterator

from advisor.games.dangerous_planet.codes import Phase
from advisor.games.dangerous_planet.model.names import NEST_LETTERS
from advisor.games.dangerous_planet.phrases.abilities import BY_HAND
from advisor.games.dangerous_planet.steps.notation import Notation


def notes(here: Notation) -> Iterator[str]:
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
    alerts = [scenario.cards[card] for card in (snapshot.drawn, *snapshot.face_up_alerts) if card is not None]
    if any(card.face.by_hand for card in alerts):
        yield "An Alert on the table is resolved by hand: the advisor treats it as a typical card of its colour."
    elif any(
        card.copies > snapshot.seen.get(index, 0) and card.face.by_hand for index, card in enumerate(scenario.cards)
    ):
        yield "Some cards to come are resolved by hand: the advisor treats each as a typical card of its deck."
    unused = [
        *(f"the {card.name}'s ability" for card in scenario.roles if card.by_hand),
        *(
            scenario.tool_names[tool.kind]
            for member in snapshot.crew
            for tool in member.tools
            if scenario.tools[tool.kind].by_hand
        ),
        *(
            f"the Relic {scenario.relic_names[relic]}"
            for relic in sorted(snapshot.relics)
            if scenario.relics[relic].by_hand
        ),
        *("an Anomaly" for anomaly in snapshot.anomalies if scenario.anomalies[anomaly].name == BY_HAND),
    ]
    if unused:
        yield f"Resolved by hand, and so left out of the advice: {', '.join(dict.fromkeys(unused))}."
