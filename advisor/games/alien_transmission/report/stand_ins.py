"""The guessed cards that a plan rests on."""

from advisor.games.alien_transmission.catalog.box import reference_box
from advisor.games.alien_transmission.codes import Kind
from advisor.games.alien_transmission.model import split_move, split_play
from advisor.games.alien_transmission.position import Position
from advisor.protocol.advice import Plan
from advisor.protocol.box import Value


def stand_ins_used(position: Position, plan: Plan) -> list[Value]:
    plays = (split_play(content)[1] for kind, content in map(split_move, plan.moves) if kind == Kind.PLAY)
    listed = {value.name: value for value in reference_box().listing if value.key == "actions"}
    cards = dict.fromkeys(position.rules.action_cards[play // 4] for play in plays)
    return [listed[card.name] for card in cards if card.source == "stand-in"]
