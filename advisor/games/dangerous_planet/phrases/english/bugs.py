"""What a card does to the Bugs."""

from dataclasses import replace

from advisor.games.dangerous_planet.codes import EVERY, Do, Rank, Scope
from advisor.games.dangerous_planet.model.rules import Op
from advisor.games.dangerous_planet.phrases.english.conditions import guarded
from advisor.games.dangerous_planet.phrases.english.effects import Clause, reads
from advisor.games.dangerous_planet.phrases.english.lowering import Item, Step, Target
from advisor.games.dangerous_planet.phrases.english.scene import (
    EACH_OR_ONE,
    amount,
    given,
    is_general,
    is_loose_plural,
    need,
)
from advisor.games.dangerous_planet.phrases.english.tree import Thing

_EACH = {"player": Scope.EACH_PLAYER, "artifact": Scope.EACH_ARTIFACT, "device": Scope.EACH_DEVICE}
_EACH |= {"stack": Scope.EACH_STACK}
_LESS_FAR = "The Bugs may also be moved less far."
_WHOLE_STACKS = "the advisor moves whole stacks of Bugs, not single ones"
_ONE_LOCATION = 'the advisor cannot take in all that are near; say "a stack", or "in one location within 3"'


def places_for(clause: Clause, piece: Thing) -> list[Target]:
    """Where pieces are put; none if the card does not say."""
    deed, scene = clause.deed, clause.scene
    source = deed.source
    from_supply = source is not None and source.kind == "supply"
    holder = clause.who is not None and clause.who.kind not in ("player", "it")
    named = deed.to or piece.where or deed.where or piece.of or (None if from_supply else source)
    need(source is None or from_supply or (source is named and clause.verb == "appear"))
    need(not (named and is_loose_plural(named)), EACH_OR_ONE)
    places = scene.place(place) if (place := named or (clause.take_who() if holder else None)) else []
    if end := piece.end or deed.end:
        need(all(each.kind == "tile" for each in places))
        return [Target("location", Scope[end.upper()], via=next((each for each in places if each.rank), None))]
    return places


@reads("add appear gain find - move", "bug")
def _add_bugs(clause: Clause) -> list[Item]:
    bugs, deed, scene = clause.theme, clause.deed, clause.scene
    need(clause.verb != "move" or (bugs.says("count") and not deed.says("what")))  # "2 Bugs go in the far space"
    per = bugs.per
    n = scene.earlier(["bug"])[0].arg if bugs.kind == "it" else 1 if per and not bugs.says("count") else amount(bugs)
    need(n != EVERY, "say how many Bugs")
    bugs.allow("more")
    own = deed.to or bugs.where
    if clause.who and own and own.peek("ref") == "their" and not scene.is_you(clause.who):
        need((own.kind, own.ref) == ("location", "their"))
        places = clause.players()  # "Each player adds a Bug to their location"
    else:
        places = places_for(clause, bugs)
    if not places and (bugs.kind != "bug" or bugs.says("more") or scene.is_sequel):
        places = scene.earlier(["nest", "location", "tile", "stack"])
    if not places and scene.card == "tile":
        places = [Target("tile", Scope.THERE)]
    need(places, "say where the Bugs go, such as to Nest A")
    scene.mention([Target("bug", arg=n)])
    scene.mention(places)
    items = clause.steps(Do.BUGS, [_for_bugs(clause, place) for place in places], n)
    return guarded(items, Op(Do.PER, 1, item=scene.counted(per))) if per else items


def _for_bugs(clause: Clause, place: Target) -> Target:
    need(place.kind != "shuttle", "no Bugs are placed in the Shuttle; it can take damage")
    need(place.kind not in ("path", "tunnel", "board"), "say where on the path: its Nest, or each tile")
    if place.rank == Rank.EACH and place.kind in _EACH and place.scope in (Scope.ALL, Scope.TUNNELS):
        return Target("location", _EACH[place.kind])
    need(place.rank != Rank.EACH or place.kind == "nest" or (place.kind == "tile" and place.scope != Scope.ALL))
    if place.kind in ("tile", "hidden"):
        clause.scene.assume("The card does not say on which space of the tile, so the Bugs go on the far one.")
    if place.rank is None and place.scope == Scope.THERE:
        return replace(place, scope=Scope.FAR)
    return replace(place, scope=Scope.HERE) if place.scope == Scope.YOU else place


@reads("raise", "stack")
def _grow(clause: Clause) -> list[Item]:
    by = given(clause.deed.distance or clause.deed.means)
    need(by.kind in ("bug", None))
    return clause.steps(Do.BUGS, [_for_bugs(clause, each) for each in clause.targets()], amount(by))


def _piles(clause: Clause) -> list[Target]:
    """The stacks that the theme means as wholes."""
    bugs, deed, scene = clause.theme, clause.deed, clause.scene
    if bugs.kind == "it" and bugs.says("plural") and scene.piles:
        return scene.piles
    need(bugs.kind != "it" or clause.kind == "stack", 'say what "it" is')
    if clause.kind == "stack" or bugs.says("rank", "ref"):
        need(bugs.kind != "bug" or bugs.has("plural"), _WHOLE_STACKS)
        clause.kind = "stack"
        return clause.targets()
    need(bugs.kind == "bug" and amount(bugs) == EVERY, _WHOLE_STACKS)
    need(not bugs.says("reach", "adjacent"), _ONE_LOCATION)
    where = deed.where or bugs.of or (deed.source if clause.verb != "push" else None)
    places = located(clause, bugs, where)
    scene.piles = [scene.on_path(each, "path") for each in places] if bugs.says("of") else places
    scene.mention([Target("bug", arg=EVERY)])
    return scene.mention(scene.piles)


def located(clause: Clause, pieces: Thing, where: Thing | None) -> list[Target]:
    if not (place := pieces.where or where):
        return clause.scene.areas(pieces)
    need(not (pieces.says("count") and is_loose_plural(place)), EACH_OR_ONE)
    is_any = pieces.says("each") and not pieces.says("plural") and place.says("article")  # "every Bug on a tile"
    need(clause.scene.is_used or not is_any, 'say "on one tile of your choice", or "in the tunnels"')
    places = clause.scene.place(place)
    need(all(each.rank != Rank.EACH or each.kind in ("location", "stack", "nest", "path") for each in places))
    plain = {Scope.YOU: Target("location", Scope.HERE), Scope.TUNNELS: Target("")}
    return [each if each.rank is not None else plain.get(each.scope, each) for each in places]


@reads("kill die remove return send", "bug", "stack")
def _kill(clause: Clause) -> list[Item]:
    bugs, deed, scene = clause.theme, clause.deed, clause.scene
    if clause.verb in ("return", "send"):
        need(given(deed.to).kind == "supply" and deed.way in (None, "back"))
    clause.unpaid()
    if clause.kind == "stack":
        if bugs.says("count"):
            bugs.allow("each")  # "an entire stack"
        return clause.steps(Do.KILL, clause.targets(), EVERY)
    if not bugs.says("count", "plural", "each", "any", "chosen", "rank"):  # "the Bug"
        need(scene.is_escape and bugs.kind == "bug" and bugs.ref in (None, "that") and clause.verb == "die")
        return []
    where, n, up_to = deed.where or deed.source, amount(bugs), bugs.has("up_to")
    bugs.allow("any", "chosen")
    if not (where or bugs.says("where", "reach", "adjacent", "beside", "anywhere", "any", "chosen", "rank")):
        need(n != EVERY, 'say where: "in your location", or "on the board"')
        scene.assume("The card does not say where the Bugs are, so they are in your location.")
        places = [Target("location", Scope.HERE)]
    elif bugs.says("rank"):
        places = scene.select(bugs, kind="stack")
    else:
        places = located(clause, bugs, where)
    need(n != EVERY or not bugs.says("reach", "adjacent"), _ONE_LOCATION)
    spread = [each for each in places if each.kind not in ("location", "stack", "nest") and each.rank != Rank.EACH]
    if n == EVERY or not spread:
        return clause.steps(Do.KILL, places, n, up_to=up_to and n > 1)
    need(len(places) == 1 and n <= 6, "the advisor kills up to 6 Bugs that may be in different locations")
    if n > 1:
        scene.assume("The Bugs may be in different locations.")
    area, is_named = scene.within(places[0]), places[0].kind in ("path", "tile")
    kills = [places[0] if is_named else Target("stack", area.scope, area.arg, Rank.ANY, area.via) for _ in range(n)]
    kill, first = Op(Do.KILL, 1, item=is_named), int(scene.is_used)
    return [Step(kill, each, [Op(Do.UP_TO, 1)] * (up_to and at >= first)) for at, each in enumerate(kills)]


@reads("blast", "location")
def _blast(clause: Clause) -> list[Item]:
    return clause.steps(Do.BLAST, clause.targets())


@reads("advance move push pull send retreat", "bug", "stack")
def _move_bugs(clause: Clause) -> list[Item]:
    deed, scene, verb = clause.deed, clause.scene, clause.verb
    if deed.has("not"):
        return _halt(clause)
    way, goal, distance = deed.way, deed.goal, deed.distance
    if goal:
        mark = "you" if scene.is_own_place(goal) else goal.kind
        need(mark != "nest" or (is_general(goal, "nest") and goal.ref in (None, "that", "their")))
        ways = {("toward", "shuttle"): "forward", ("away", "nest"): "forward", ("toward", "you"): "you"}
        borne = {("toward", "nest"): "back", ("away", "shuttle"): "back", **ways}.get((deed.bearing or "", mark or ""))
        need(borne and way in (None, borne))
        way = borne
    reach = clause.theme.peek("reach")
    if deed.says("to") and reach and not distance and scene.is_own_place(given(deed.to)):  # "... into your location"
        need(given(deed.to).kind != "tile")
        scene.assume(_LESS_FAR)
        return clause.steps(Do.PULL, _piles(clause), reach)
    lures = distance is not None and distance.says("up_to")
    way = way or {"advance": "forward", "push": "back", "retreat": "back"}.get(verb, "any" if lures else "")
    way = way or ("forward" if verb == "move" and not scene.is_used else "")
    need(way in ("forward", "back", "any", "you"), 'say which way: "advance", "back", or "in any direction"')
    if way == "forward" and verb != "advance" and scene.is_used:
        scene.assume("That counts as an advance, so the Bugs do damage on the way.")
    piles = _piles(clause)
    if way == "forward":
        deed.allow("again")
        n = amount(distance) if distance else 0
        if distance and scene.card != "anomaly":
            distance.allow("more")
        return clause.steps(Do.ADVANCE, piles, n) * (deed.times or 1)
    distance = given(distance, "say how far")
    up_to = distance.has("up_to")
    if way == "back":
        return clause.steps(Do.PUSH, piles, amount(distance), up_to=up_to)
    if all(each.rank in (None, Rank.EACH) for each in piles):
        need(way == "you" and not up_to)
    elif not up_to:
        scene.assume(_LESS_FAR)
    return clause.steps(Do.LURE if way == "any" else Do.PULL, piles, amount(distance))


@reads("advance", "-")
def _advance_all(clause: Clause) -> list[Item]:
    need(clause.scene.card == "alert" and not clause.has_theme)
    return [Step(Op(Do.ADVANCE, scope=Scope.ALL))]


@reads("resolve take", "advance")
def _extra_advance(clause: Clause) -> list[Item]:
    clause.theme.allow("more")
    return clause.repeated(Op(Do.ADVANCE, scope=Scope.ALL), amount(clause.theme))


@reads("freeze halt", "bug", "stack")
def _halt(clause: Clause) -> list[Item]:
    piles = _piles(clause)
    if all(each.kind in ("stack", "location") and each.rank not in (None, Rank.EACH) for each in piles):
        clause.deed.allow("this_turn")
        return clause.steps(Do.FREEZE, piles)
    need(clause.deed.has("this_turn"), 'say for how long, as in "this turn"')
    return clause.steps(Do.HALT, piles)


@reads("skip", "advance")
def _skip(clause: Clause) -> list[Item]:
    step, scene = clause.theme, clause.scene
    step.allow("next")
    clause.deed.allow("this_turn")
    need(step.ref in (None, "that", "their", "this"))
    if (who := clause.take_who()) and not scene.is_you(who):
        clause.deed.adopt("this_turn", True)
        return _halt(Clause(scene, clause.deed, "halt", None, who, who.kind or ""))
    return clause.steps(Do.HALT, scene.areas(step, clause.deed.where))


@reads("add", "stasis")
def _stasis(clause: Clause) -> list[Item]:
    need(is_general(clause.theme, "stasis"))
    return clause.steps(Do.FREEZE, places_for(clause, clause.theme))


@reads("double", "bug", "stack")
def _double(clause: Clause) -> list[Item]:
    return clause.steps(Do.DOUBLE, _piles(clause))
