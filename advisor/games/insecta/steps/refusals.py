"""The engine's reason for refusing a move, in words."""

from advisor.games.insecta.codes import Act, Refusal
from advisor.games.insecta.model.grid import name
from advisor.games.insecta.model.snapshot import Move
from advisor.games.insecta.situation import Situation

_WORDS = {
    Refusal.NOT_NOW: "not now; {waiting}",
    Refusal.NOT_OFFERED: "the rules allow only: {others}",
    Refusal.EXPLORED: "{path} is explored already",
    Refusal.OCCUPIED: "an Insect is on {path}",
    Refusal.OUT_OF_REACH: "{path} is out of reach; the rules allow only: {others}",
    Refusal.TOLL: "an Insect is next to {path}, and the crew cannot pay its toll",
    Refusal.INSECTICIDE_MADE: "the Insecticide is made, so the Ranidae no longer matters",
    Refusal.DISTRACTED: "the Ranidae is distracted already",
    Refusal.GUESSED: "the guess has been made",
    Refusal.NO_BAIT: "it takes a Meat, or a Water that is not the last, and whatever the cards in play add",
    Refusal.NO_PATH: "there is no Path to explore, and so nothing to guess",
    Refusal.NOT_HELD: "{card} is not in play",
    Refusal.NOT_YOURS: "{card} is for its own player's turn, and it is player {turn}'s",
    Refusal.EXHAUSTED: "{card} is exhausted until dawn",
    Refusal.NOT_FOR_USE: "{card} gives no way to {verb} it: {text}",
    Refusal.BEFORE_EXPLORING: "{card} is used before its player explores",
    Refusal.UNAFFORDABLE: "the crew has too little for it, and may not spend its last Water",
    Refusal.NO_TARGET: "{card} would do nothing now: {text}",
    Refusal.NOT_ON_BOAT: 'it takes a good that is on the boat, as in "remove Feed the Beast with mud"',
    Refusal.MOVED: "the Insect on {path} has been moved already, and the card moves different ones",
}


def refusal(position: Situation, code: Refusal, move: Move, verb: str) -> str:
    card = position.catalog.cards[move.first] if move.act in (Act.USE, Act.REMOVE) else None
    return _WORDS[code].format(
        waiting=position.waiting_for,
        others="; ".join(step for step in position.moves() if step.partition(" ")[0] == verb) or "wait",
        path=name(move.first),
        card=card and card.name,
        text=card and card.words,
        turn=position.now.turn + 1,
        verb=verb,
    )
