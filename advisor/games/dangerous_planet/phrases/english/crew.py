"""What a card does to the players, their cards and their turns, and to the Alert deck."""

from advisor.games.dangerous_planet.codes import EVERY, MAX_HAND, NOWHERE, Cause, Do, Mod, Rank, Scope, Skill, Way
from advisor.games.dangerous_planet.model.rules import Op
from advisor.games.dangerous_planet.phrases.english.activities import PRICED_IN, activity
from advisor.games.dangerous_planet.phrases.english.conditions import guarded
from advisor.games.dangerous_planet.phrases.english.effects import Clause, reads
from advisor.games.dangerous_planet.phrases.english.lowering import Item, Step, Target
from advisor.games.dangerous_planet.phrases.english.rules import bonus
from advisor.games.dangerous_planet.phrases.english.scene import amount, change, given, is_general, need
from advisor.games.dangerous_planet.phrases.english.tree import Thing

_EXTRA_DRAW = "the advisor can change every use of the Computers, but not just one"


@reads("injure", "player", "-")
def _injure(clause: Clause) -> list[Item]:
    return clause.steps(Do.INJURE, clause.targets("uninjured"))


@reads("suffer take gain", "injury", "damage")
def _suffer(clause: Clause) -> list[Item]:
    need(amount(clause.theme) == 1)
    return clause.steps(Do.INJURE, clause.players())


@reads("ignore cancel", "injury", "damage", "-")
def _escape(clause: Clause) -> list[Item]:
    """Only of an injury that a trigger takes the place of."""
    need(clause.scene.is_escape and clause.theme.ref in (None, "that") and amount(clause.theme) == 1)
    return [Step(Op(Do.NOTHING))]


@reads("die", "player")
def _die(clause: Clause) -> list[Item]:
    """The game has no death. The word only tells what the rest of the card does."""
    need(clause.scene.is_escape and clause.scene.is_you(clause.theme))
    return [Step(Op(Do.NOTHING))]


@reads("heal restore", "player", "-", "injury")
def _heal(clause: Clause) -> list[Item]:
    clause.deed.allow("free", "no_actions", "anywhere")
    if clause.kind == "injury":
        need(is_general(clause.theme, "injury") and clause.theme.ref in (None, "your", "their"))
        return clause.steps(Do.HEAL, clause.players())
    need(not clause.deed.source or is_general(clause.deed.source, "injury"))
    return clause.steps(Do.HEAL, clause.targets("injured"))


@reads("move return retreat teleport send push pull advance appear add", "player", "-")
def _travel(clause: Clause) -> list[Item]:
    deed, scene, verb = clause.deed, clause.scene, clause.verb
    clause.unpaid("teleporter")
    need(clause.kind == "player" or verb not in ("appear", "add"))
    way, distance, to = deed.way, deed.distance, deed.to or (deed.where if verb in ("appear", "add") else None)
    players = clause.targets()
    if distance:
        if goal := deed.goal:
            need((deed.bearing, goal.kind) == ("toward", "shuttle") and way in (None, "back"))
        if goal or way == "back" or verb == "retreat":
            return clause.steps(Do.RETREAT, players, amount(distance), up_to=distance.has("up_to"))
        need(way in (None, "any") and verb != "advance", 'say who advances: "Advance the Bugs" or "Move"')
        if not distance.has("up_to"):
            scene.assume("A shorter move is taken to be allowed.")
        if scene.card == "tile":
            distance.allow("more")
        return clause.steps(Do.MOVE, players, amount(distance))
    need(way in (None, "back") and verb != "advance")
    places = (to.parts or [to]) if to else []
    if [each.kind for each in places] == ["shuttle"]:
        return clause.steps(Do.RETURN, players)
    if to and not to.parts and scene.is_own_place(to) and to.kind != "tile":
        for each in players:  # you are there already
            each.scope = Scope.ALL if (each.scope, each.rank) == (Scope.OTHERS, Rank.ANY) else each.scope
        return clause.steps(Do.SUMMON, players)
    need(deed.has("anywhere") or to or verb == "teleport", "say where to")
    need(not to or not to.parts or to.has("either"))
    for place in places:
        place.allow("revealed", "chosen", "anywhere", "other")
        need(place.kind == "shuttle" or is_general(place, "location", "tile"))
        if on := place.where:
            on.allow("revealed")
            need(is_general(on, "tile", "tunnel", "board"))
    return clause.steps(Do.TELEPORT, players)


@reads("change", "player")
def _swap_places(clause: Clause) -> list[Item]:
    need(
        [(each.scope, each.rank) for each in clause.targets()] in ([(Scope.ALL, Rank.ANY)], [(Scope.OTHERS, Rank.ANY)])
    )
    return [Step(Op(Do.SWAP_PLACES, scope=Scope.ANY))]


# Skills and Tools


def _skill(cards: Thing) -> int:
    return Skill[cards.name.upper()] if cards.name else NOWHERE


def _in_hand(clause: Clause, cards: Thing) -> None:
    hand = cards.where or cards.of or clause.deed.source
    need(cards.ref in (None, "your", "their") and (hand is None or (hand.kind == "hand" and hand.ref != "this")))


@reads("discard lose spend", "skill", "card", "hand", "player", "-")
def _discard(clause: Clause) -> list[Item]:
    deed, scene = clause.deed, clause.scene
    if clause.kind in ("player", "-") and not deed.says("what"):  # "discard down to 3"
        players, cards = clause.targets(), given(deed.to)
        need(deed.way == "down" and cards.kind in ("skill", "card", None))
        _in_hand(clause, cards)
        return clause.steps(Do.DISCARD_DOWN, players, amount(cards))
    cards = clause.theme
    need(cards.kind in ("skill", "card", "hand", None))
    if cards.kind == "hand" and cards.of:
        need(is_general(cards.of, "skill", "card"))
    else:
        _in_hand(clause, cards)
    if cards.kind != "skill" and not cards.says("of"):
        scene.assume("The cards that are discarded are taken to be Skills, and not Tools.")
    cards.allow("any", "chosen", "more")
    n = EVERY if cards.kind == "hand" and (cards.has("each") or cards.ref) else amount(cards)
    n, up_to = MAX_HAND if cards.says("some") else n, cards.has("up_to", "some")
    if deed.says("together") or (clause.who and clause.who.says("collective") and n != EVERY):
        need(scene.is_crew(given(clause.take_who())))
        if not deed.has("together"):
            scene.assume("The crew is taken to give that many between them, and not each.")
        players = [Target("player", Scope.TOGETHER)]
    else:
        players = clause.players()
    if kept := cards.without:
        need(n == EVERY and kept.kind in ("skill", "card", None))
        return clause.steps(Do.DISCARD_DOWN, players, amount(kept))
    if cards.has("random") or deed.has("random"):
        items = clause.steps(Do.DISCARD_AT_RANDOM, players, n, up_to=up_to)
    else:
        items = clause.steps(Do.DISCARD, players, n, _skill(cards), up_to)
    return _per(clause, cards, items)


def _per(clause: Clause, thing: Thing, items: list[Item]) -> list[Item]:
    return guarded(items, Op(Do.PER, 1, item=clause.scene.counted(thing.per))) if thing.per else items


@reads("replace discard", "skill", "card")
def _refresh(clause: Clause) -> list[Item]:
    cards, deed = clause.theme, clause.deed
    need(not deed.means or (deed.means.kind in ("skill", "card", "same") and deed.means.count in (None, 3)))
    need(not deed.source or deed.source.kind == "deck")
    deed.allow("replaced")
    cards.allow("each")
    is_shown = cards.has("revealed") or (cards.where and cards.where.name == "sensors" and cards.where.kind)
    need(is_shown and (cards.count == 3 or amount(cards) == EVERY))
    return [Step(Op(Do.REFRESH))]


@reads("draw gain take choose restore return find", "skill", "card", "-")
def _draw(clause: Clause) -> list[Item]:
    if clause.deed.has("as_many"):
        return clause.steps(Do.DRAW, clause.players(), item=1)
    cards, deed = clause.theme, clause.deed
    source = deed.source or cards.of or cards.where
    kind = source.kind if source else "deck" if clause.verb not in ("choose", "restore", "return") else None
    need(
        kind in (None, "deck", "discards", "system")
        and cards.kind in ("skill", "card", *[None] * (clause.verb == "draw"))
    )
    deed.allow("anywhere")
    clause.unpaid("computers")
    cards.allow("more")
    n, up_to = amount(cards) if not cards.says("per") else cards.count or 1, cards.has("up_to")
    need(n != EVERY, "say how many Skills")
    if kind == "discards":
        cards.allow("any", "chosen")
        need(deed.way in (None, "back"))
        if cards.name and not clause.who:
            return clause.steps(Do.RECOVER, [Target("skill", Scope.ONE)], n, _skill(cards), up_to)
        need(not cards.name)
        return clause.steps(Do.RECOVER, clause.players(), n, up_to=up_to)
    need(not cards.name)
    if cards.has("revealed") or kind == "system":
        need(not source or source.name in ("computers", "sensors"))
        need(not (source and cards.says("more")) or clause.scene.card not in ("role", "relic"), _EXTRA_DRAW)
        cards.allow("any", "chosen")
        return clause.steps(Do.PICK, clause.players(), n, up_to=up_to)
    need(kind == "deck")
    cards.allow("top", "random")
    players = clause.scene.select(given(deed.to)) if deed.has("handed") else clause.players()
    return _per(clause, cards, clause.steps(Do.DRAW, players, n, up_to=up_to))


@reads("search", "discards")
def _search(clause: Clause) -> list[Item]:
    cards = given(clause.deed.worth or clause.deed.beneficiary or clause.theme.of)
    need(cards.kind in ("skill", "card"))
    cards.allow("any", "chosen")
    return clause.steps(Do.RECOVER, clause.players(), amount(cards))


@reads("draw", "player", "-", "skill", "card")
@reads("fill replace", "hand")
def _fill_hand(clause: Clause) -> list[Item]:
    deed = clause.deed
    hand = clause.theme if clause.kind == "hand" else deed.to
    need(hand and hand.kind in ("hand", "limit") and hand.ref in (None, "your", "their") and deed.way in (None, "up"))
    need(not deed.source or deed.source.kind == "deck")
    need(clause.kind not in ("skill", "card") or amount(clause.theme) == EVERY)
    return clause.steps(Do.FILL_HAND, clause.targets() if clause.kind in ("player", "-") else clause.players())


@reads("give take trade send", "skill", "card")
def _pass(clause: Clause) -> list[Item]:
    cards, deed, scene = clause.theme, clause.deed, clause.scene
    deed.allow("anywhere")
    clause.unpaid("comm")
    other = given(deed.source if clause.verb == "take" else deed.to or deed.means or deed.source)
    need(other.kind == "player" and cards.ref in (None, "your"))
    (partner, *more) = scene.select(other)
    scope = {Scope.OTHERS: Scope.ALL, Scope.OTHERS_HERE: Scope.HERE}.get(partner.scope, partner.scope)
    need(partner.rank == Rank.ANY and not more and scope in (Scope.ALL, Scope.HERE))
    if cards.kind == "card":
        scene.assume("The cards are taken to be Skills, and not Tools.")
    n = 9 if cards.has("some") else amount(cards)
    way = Way[clause.verb.replace("send", "give").upper()]
    return clause.steps(Do.PASS, [Target("player", scope, rank=Rank.ANY)], n, way, cards.has("up_to", "some") and n > 1)


@reads("gain draw take find choose lose discard spend", "tool")
def _tools(clause: Clause) -> list[Item]:
    tools, verb = clause.theme, clause.verb
    if verb in ("lose", "discard", "spend"):
        _in_hand(clause, tools)
        tools.allow("chosen", "any")
        need(amount(tools) != EVERY, "the advisor takes Tools away one at a time; give their number")
        return clause.steps(Do.LOSE_TOOL, clause.players()) * amount(tools)
    source = clause.deed.source or tools.of
    if source:
        source.allow("unused", "remaining")
        need(source.kind in ("supply", "tool"))
    tools.allow("more", "unused", "remaining", "top")
    chosen = tools.has("chosen", "any") or verb == "choose"
    if not (chosen or tools.has("random") or verb == "draw"):
        clause.scene.assume("The card does not say that you choose the Tool, so it is drawn by chance.")
    need(amount(tools) != EVERY)
    return clause.steps(Do.GAIN_TOOL if chosen else Do.DRAW_TOOL, clause.players()) * amount(tools)


@reads("gain -", "discount")
@reads("gain", "skill")
@reads("count use spend be", "-", "skill")
def _discount(clause: Clause) -> list[Item]:
    deed = clause.deed
    need(clause.kind != "skill" or clause.verb == "count" or (clause.verb == "gain" and clause.theme.says("of")))
    worth = clause.theme if clause.has_theme else given(deed.worth)
    deed.allow("this_turn", "may")
    if use := deed.purpose:  # "... when overriding an Alert"
        name = activity(clause.scene, use)
        need(worth.name == PRICED_IN.get(name))
        return [Step(bonus(Mod[f"{name.upper()}_COST"], -amount(worth), once=True))] if worth.kind else []
    if purpose := (deed.worth if worth is not deed.worth else None) or worth.of or worth.where:
        purpose.allow("next", "any")
        need(purpose.kind in ("action", "cost") and purpose.count in (None, 1) and purpose.ref in (None, "your"))
    parts = worth.parts or [worth]
    need(all(each.kind in ("skill", "discount") and each.name for each in parts))
    return [Step(Op(Do.DISCOUNT, amount(each), item=_skill(each))) for each in parts]


@reads("lower", "cost")
def _lower_a_cost(clause: Clause) -> list[Item]:
    by = given(clause.deed.distance or clause.deed.means or clause.deed.by)
    need(is_general(clause.theme, "cost") and by.kind == "skill" and by.name)
    return [Step(Op(Do.DISCOUNT, amount(by), item=_skill(by)))]


# Turns and Alerts


@reads("gain take give lose spend - start", "action", "turn")
def _actions(clause: Clause) -> list[Item]:
    actions, deed, scene, verb = clause.theme, clause.deed, clause.scene, clause.verb
    if verb == "start":
        actions.allow("next")
        need(actions.kind == "turn" and actions.ref != "this" and deed.means)
        actions = deed.means or actions
    actions.allow("gratis")
    need(actions.kind == "action")
    players = scene.select(deed.to, subject=True) if verb == "give" and deed.to else clause.players()
    is_next = players[0].scope == Scope.NEXT
    deed.allow("on_turn" if is_next else "this_turn")
    if is_next and (turn := actions.where or deed.where):
        turn.allow("next")
        need(turn.kind == "turn" and turn.ref == "their")
    need(is_next or verb != "start" or scene.card == "anomaly", "the advisor can change only the very next turn")
    if scene.card == "alert" and not is_next:
        scene.assume("It is about this turn's actions, so it does nothing once they are over.")
    if verb == "lose" and (actions.has("remaining") or amount(actions) == EVERY) and not actions.says("count"):
        actions.allow("each", "any")
        turn = actions.of
        need(actions.ref in (None, "your", "their") and (not turn or (turn.kind == "turn" and turn.ref != "that")))
        return clause.steps(Do.END_TURN, players)
    if verb == "lose" and actions.has("remaining"):
        need(actions.ref in (None, "your", "their"))
    n = change(actions) or amount(actions)
    need(n != EVERY and (verb != "-" or actions.says("more", "fewer")))
    return clause.steps(Do.ACTIONS, players, -abs(n) if verb in ("lose", "spend") else n)


@reads("end", "turn", "action")
def _end_turn(clause: Clause) -> list[Item]:
    turn = clause.theme
    clause.deed.allow("this_turn")
    need(turn.kind == "turn" or amount(turn) == EVERY)
    need(turn.ref in (None, "your", "this", "their") and (not turn.of or clause.scene.is_you(turn.of)))
    return clause.steps(Do.END_TURN, clause.players())


def _alerts(clause: Clause) -> Thing:
    alerts = clause.theme
    deck = clause.deed.source or alerts.of or alerts.where
    need(deck.kind == "alerts" if deck else clause.kind == "alert")
    return alerts


@reads("draw resolve reveal flip", "alert", "card")
def _draw_alerts(clause: Clause) -> list[Item]:
    if clause.theme.kind == "it":  # "Draw an Alert and resolve it"
        need(clause.verb == "resolve")
        return [Step(Op(Do.NOTHING))]
    alerts = _alerts(clause)
    alerts.allow("more", "next", "top")
    need(clause.deed.has("resolved") or clause.verb in ("draw", "resolve"))
    clause.scene.mention([Target("alert")])
    return clause.repeated(Op(Do.ALERT), amount(alerts))


@reads("look", "alert", "card")
def _look_ahead(clause: Clause) -> list[Item]:
    alerts = _alerts(clause)
    clause.deed.allow("unseen")
    need(alerts.has("top", "next"))
    return [Step(Op(Do.LOOK_AHEAD, amount(alerts)))]


@reads("swap", "alert")
def _swap_alerts(clause: Clause) -> list[Item]:
    alerts = clause.theme
    alerts.allow("each")
    need(alerts.has("revealed") and alerts.count in (None, 2) and alerts.has("plural"))
    return [Step(Op(Do.SWAP))]


@reads("discard bury add move send", "alert")
def _put_off(clause: Clause) -> list[Item]:
    alerts, deed = _alerts(clause), clause.deed
    alerts.allow("revealed")
    need(alerts.has("next", "first") and amount(alerts) == 1, 'say which Alert: "the next"')
    if clause.verb == "discard":
        deed.allow("unseen")
        return [Step(Op(Do.ALERT, item=Cause.DISCARDED))]
    need(clause.verb == "bury" or deed.has("buried"))
    return [Step(Op(Do.BURY))]


@reads("override cancel ignore", "alert")
def _cancel(clause: Clause) -> list[Item]:
    alert, deed = clause.theme, clause.deed
    alert.allow("drawn", "next", "any")
    deed.allow("free", "no_skills", "no_actions", "this_turn", "on_turn", "replacing")
    need(amount(alert) == 1 and alert.ref in (None, "your", "this", "current"))
    need(not deed.waived or deed.waived.name == "command")
    if not deed.has("whatever", "overridable"):
        clause.scene.assume("It does not work on an Alert that cannot be overridden.")
    return [Step(Op(Do.CANCEL, scope=Scope.ANY if deed.says("whatever") else Scope.YOU))]
