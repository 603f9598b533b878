"""What a card does to the things on the board: Bugs, Artifacts, tiles, Devices, Systems and the tracks."""

from dataclasses import replace

from advisor.games.dangerous_planet.codes import EVERY, Do, Rank, Scope
from advisor.games.dangerous_planet.model.rules import Op
from advisor.games.dangerous_planet.phrases.english.conditions import guarded
from advisor.games.dangerous_planet.phrases.english.effects import Clause, happenings, reads
from advisor.games.dangerous_planet.phrases.english.lowering import Item, Step, Target
from advisor.games.dangerous_planet.phrases.english.rules import Rules
from advisor.games.dangerous_planet.phrases.english.scene import amount, change, is_general, need
from advisor.games.dangerous_planet.phrases.english.tree import Thing

ON_THE_NEAR = "The card does not say on which space, so the Artifacts go on the near one."
_EACH = {"player": Scope.EACH_PLAYER, "artifact": Scope.EACH_ARTIFACT, "device": Scope.EACH_DEVICE}
_EACH |= {"stack": Scope.EACH_STACK}
_SIGNS = {"raise": 1, "advance": 1, "add": 1, "lower": -1}
_WAYS = {"up": 1, "forward": 1, "down": -1, "back": -1}


@reads("nothing", "-")
def _nothing(clause: Clause) -> list[Item]:
    clause.deed.allow("this_turn")
    return []


@reads("choose throw", "player", "nest", "path", "tunnel", "stack", "location", "tile", "device", "system", "-")
def _choose(clause: Clause) -> list[Item]:
    """It only says what "it" or "there" means, in the rest of the sentence or the next."""
    deed, scene = clause.deed, clause.scene
    thing = (deed.to or deed.where) if clause.verb == "throw" else clause.theme
    need(thing and (clause.verb == "choose" or not clause.has_theme))
    assert thing
    thing.adopt("chosen", True)
    scene.chosen += scene.select(thing, "online", "offline", "present")
    return happenings(scene, deed.purpose, thing if clause.verb == "choose" else None) if deed.purpose else []


# Bugs


def _places(clause: Clause, piece: Thing) -> list[Target]:
    """Where pieces are put; none if the card does not say."""
    deed, scene = clause.deed, clause.scene
    source = deed.source
    from_supply = source is not None and source.kind == "supply"
    holder = clause.who is not None and clause.who.kind not in ("player", "it")
    named = deed.to or piece.where or deed.where or piece.of or (None if from_supply else source)
    need(source is None or from_supply or (source is named and clause.verb == "appear"))
    places = scene.place(place) if (place := named or (clause.take_who() if holder else None)) else []
    if end := piece.end or deed.end:
        need(all(each.kind == "tile" for each in places))
        return [Target("location", Scope[end.upper()], via=next((each for each in places if each.rank), None))]
    return places


@reads("add appear gain find - move", "bug")
def _add_bugs(clause: Clause) -> list[Item]:
    bugs, deed, scene = clause.theme, clause.deed, clause.scene
    if clause.verb == "move" and (deed.says("way", "bearing", "distance", "what") or not bugs.says("count")):
        return []
    per = bugs.per
    n = scene.earlier(["bug"])[0].arg if bugs.kind == "it" else 1 if per and not bugs.says("count") else amount(bugs)
    need(n != EVERY, "say how many Bugs")
    bugs.allow("more")
    own = deed.to or bugs.where
    if (
        clause.who
        and own
        and own.says("ref")
        and (own.kind, own.ref) == ("location", "their")
        and not scene.is_you(clause.who)
    ):
        places = clause.players()  # "Each player adds a Bug to their location"
    else:
        places = _places(clause, bugs)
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
    by = clause.deed.distance or clause.deed.means
    need(by and by.kind in ("bug", None))
    assert by
    return clause.steps(Do.BUGS, [_for_bugs(clause, each) for each in clause.targets()], amount(by))


def _piles(clause: Clause) -> list[Target]:
    """The stacks that the theme means as wholes."""
    bugs, deed, scene = clause.theme, clause.deed, clause.scene
    if clause.kind == "stack" or bugs.says("rank", "ref"):
        clause.kind = "stack"
        return clause.targets() if not bugs.says("rank") or bugs.kind == "stack" else _ranked(clause)
    need(bugs.kind == "bug")
    need(amount(bugs) == EVERY, "the advisor moves whole stacks of Bugs, not single ones")
    need(
        not bugs.says("reach", "adjacent"),
        'say "in one location" or "a stack", as the advisor cannot take in all that are near',
    )
    where = deed.where or bugs.of or (deed.source if clause.verb != "push" else None)
    places = [each if each.kind != "tunnel" else Target("") for each in _located(clause, bugs, where)]
    return scene.mention(
        [scene.on_path(each, "path") if bugs.says("of") and each.kind == "nest" else each for each in places]
    )


def _ranked(clause: Clause) -> list[Target]:
    need(clause.theme.has("plural"), "the advisor moves whole stacks of Bugs, not single ones")
    return clause.targets()


def _located(clause: Clause, pieces: Thing, where: Thing | None) -> list[Target]:
    if place := pieces.where or where:
        return [
            replace(each, scope=Scope.HERE) if each.scope == Scope.YOU else each for each in clause.scene.place(place)
        ]
    return clause.scene.areas(pieces)


@reads("kill remove take return send", "bug", "stack")
def _kill(clause: Clause) -> list[Item]:
    bugs, deed, scene = clause.theme, clause.deed, clause.scene
    if clause.verb in ("return", "send"):
        if not (deed.says("to") and deed.to and deed.to.kind == "supply"):
            return []
        need(deed.way in (None, "back"))
    _unpaid(clause)
    if clause.kind == "stack":
        if bugs.says("count"):
            bugs.allow("each")  # "an entire stack"
        return clause.steps(Do.KILL, clause.targets(), EVERY)
    where, n, up_to = deed.where or deed.source, amount(bugs), bugs.has("up_to")
    bugs.allow("any", "chosen")
    if not (where or bugs.says("where", "reach", "adjacent", "beside", "anywhere", "any", "chosen", "rank")):
        need(n != EVERY, 'say where: "in your location", or "on the board"')
        scene.assume("The card does not say where the Bugs are, so they are in your location.")
        places = [Target("location", Scope.HERE)]
    elif bugs.says("rank"):
        places = scene.select(bugs, kind="stack")
    else:
        places = _located(clause, bugs, where)
    need(
        n != EVERY or not bugs.says("reach", "adjacent"),
        'the advisor kills in one location; say "in one location within 3"',
    )
    spread = [each for each in places if each.kind not in ("location", "stack") and each.rank != Rank.EACH]
    if n == EVERY or not spread:
        return clause.steps(
            Do.KILL, [each if each.kind != "tunnel" else Target("") for each in places], n, up_to=up_to and n > 1
        )
    need(len(places) == 1 and n <= 6, "the advisor kills up to 6 Bugs that may be in different locations")
    area = scene.within(places[0])
    area = Target("") if area.scope == Scope.TUNNELS else area
    kills = [Target("stack", area.scope, area.arg, Rank.ANY, area.via) for _ in range(n)]
    return [Step(Op(Do.KILL, 1), each, [Op(Do.UP_TO, 1)] * (up_to and at > 0)) for at, each in enumerate(kills)]


def _unpaid(clause: Clause) -> None:
    """An effect costs nothing but what the card itself does."""
    clause.deed.allow("free", "no_actions")


def _wholly_free(clause: Clause) -> None:
    """Where only a part of the price is waived, the activity itself is meant, and that is a bonus."""
    deed = clause.deed
    no_skills, no_actions = deed.has("no_skills"), deed.has("no_actions")
    deed.allow("free")
    need(no_skills == no_actions or (no_skills and clause.scene.is_paid))


@reads("blast", "location")
def _blast(clause: Clause) -> list[Item]:
    return clause.steps(Do.BLAST, clause.targets())


@reads("advance move push pull send retreat resolve", "bug", "stack")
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
    need(distance, "say how far")
    assert distance
    up_to = distance.has("up_to")
    if way == "back":
        return clause.steps(Do.PUSH, piles, amount(distance), up_to=up_to)
    if not up_to:
        scene.assume("The Bugs may also be moved less far.")
    return clause.steps(Do.LURE if way == "any" else Do.PULL, piles, amount(distance))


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
    return clause.steps(Do.FREEZE, _places(clause, clause.theme))


@reads("double", "bug", "stack")
def _double(clause: Clause) -> list[Item]:
    return clause.steps(Do.DOUBLE, _piles(clause))


# Artifacts


@reads("add appear find gain - move reveal hold be", "artifact")
def _add_artifacts(clause: Clause) -> list[Item]:
    artifacts, scene = clause.theme, clause.scene
    if artifacts.says("destroyed"):
        return []
    need(clause.verb not in ("gain", "hold") or (clause.who and clause.who.kind != "player"))
    need(amount(artifacts) != EVERY, "say how many Artifacts")
    artifacts.allow("more")
    places = _places(clause, artifacts)
    if all(each.scope in (Scope.THERE, Scope.HERE) and not each.via for each in places):
        need(scene.card == "tile", "say where the Artifacts go: near or far")
        scene.assume(ON_THE_NEAR)
        places = [Target("location", Scope.NEAR)]
    scene.mention([Target("artifact")])
    return clause.steps(Do.ARTIFACTS, scene.mention(places), amount(artifacts))


@reads("kill remove lose discard", "artifact")
def _destroy_artifacts(clause: Clause) -> list[Item]:
    artifacts, deed = clause.theme, clause.deed
    place = (artifacts.says("where") and artifacts.where) or deed.source or deed.where
    destroyed = deed.has("destroyed") or clause.verb == "kill"
    if artifacts.has("collected") or (place and place.kind == "track"):
        need(not place or place.kind == "track")
        return clause.repeated(Op(Do.DESTROY_COLLECTED), amount(artifacts))
    need(destroyed, 'say "destroy" if it goes to the end of the track')
    if place and not artifacts.says("where"):
        artifacts.adopt("where", place)
    targets = clause.targets("present", "revealed")
    need(all(each.rank != Rank.EACH or each.scope in (Scope.ALL, Scope.PATH, Scope.THIS_PATH) for each in targets))
    return clause.steps(Do.DESTROY_ARTIFACT, targets)


@reads("restore repair return move add flip", "artifact")
def _restore_artifacts(clause: Clause) -> list[Item]:
    artifacts, deed = clause.theme, clause.deed
    need(artifacts.has("destroyed") and deed.way in (None, "back") and deed.state in (None, "revealed"))
    to = deed.to or artifacts.where or deed.where
    here = to is not None and to.kind != "track"
    need(not to or not here or clause.scene.place(to)[0].scope == Scope.HERE)
    if not to:
        clause.scene.assume("The card does not say where the Artifact goes, so it counts as collected.")
    return clause.repeated(Op(Do.RESTORE_ARTIFACT, scope=Scope.HERE if here else Scope.YOU), amount(artifacts))


@reads("collect take", "artifact")
def _collect(clause: Clause) -> list[Item]:
    artifacts, deed, scene = clause.theme, clause.deed, clause.scene
    _unpaid(clause)
    need(not deed.waived or deed.waived.name == "science")
    if not deed.has("no_skills", "free"):
        scene.assume("The card does not mention Science, so none is paid.")
    artifacts.allow("up_to", "any")
    if not (
        deed.says("where", "source", "anywhere", "reach") or artifacts.says("where", "reach", "adjacent", "anywhere")
    ):
        places = [Target("location", Scope.HERE)]
    else:
        deed.allow("anywhere")
        places = _located(clause, artifacts, deed.where or deed.source)
        if places[0].kind in ("", "board", "tunnel") or (places[0].kind, places[0].scope) == ("tile", Scope.ALL):
            area = places[0] if not places[0].kind else Target("")
            places = [Target("artifact", area.scope, area.arg, Rank.ANY)]
    if places[0].scope == Scope.HERE:
        _wholly_free(clause)
    return clause.steps(Do.COLLECT, places, min(9, amount(artifacts)))


# Tiles, Devices and Systems


@reads("reveal flip look", "tile")
def _reveal(clause: Clause) -> list[Item]:
    tiles, deed, scene = clause.theme, clause.deed, clause.scene
    need(deed.state != "hidden" and not tiles.says("revealed"), "the advisor cannot turn a tile face down again")
    need(deed.state in (None, "revealed"))
    deed.allow("in_place", "unseen" if clause.verb == "look" else "resolved")
    _unpaid(clause)
    do = Do.LOOK if clause.verb == "look" else Do.REVEAL
    if not tiles.has("next", "first"):
        clause.kind = "hidden"
        return clause.steps(do, clause.targets("hidden"))
    tiles.allow("hidden")
    where = tiles.where or deed.where
    paths = [scene.on_path(each, "path") for each in (scene.place(where) if where else [Target("tile")])]
    need(where or scene.has_actor, "say on which path")
    paths = [Target("path", Scope.EACH_NEST) if each.rank == Rank.EACH else each for each in paths]
    return clause.steps(do, paths) * (tiles.count or 1)


@reads("kill remove lose discard", "device")
def _destroy_devices(clause: Clause) -> list[Item]:
    need(clause.deed.has("gone") or clause.verb != "remove", 'say "destroy", or "remove from the game"')
    return clause.steps(Do.DESTROY_DEVICE, clause.targets("present"))


@reads("activate", "device")
def _activate(clause: Clause) -> list[Item]:
    clause.deed.allow("again", "anywhere", "by_hand")
    _unpaid(clause)
    devices = clause.targets("present")
    if [(each.scope, each.rank) for each in devices] == [(Scope.HERE, Rank.ANY)]:  # a location has one at most
        devices = [Target("device", Scope.HERE)]
    need(clause.deed.times in (None, 1) or devices[0].rank != Rank.ANY)
    return clause.steps(Do.ACTIVATE, devices) * (clause.deed.times or 1)


@reads("restore repair return move send add pull teleport", "device")
def _move_device(clause: Clause) -> list[Item]:
    deed, to = clause.deed, clause.deed.to
    if clause.theme.has("destroyed"):
        need(deed.way in (None, "back") and (to is None or to.kind == "supply"))
        return clause.steps(Do.RESTORE_DEVICE, clause.targets())
    need(to and clause.scene.place(to)[0].scope == Scope.HERE, "the advisor can move a Device only to your location")
    return clause.steps(Do.FETCH, clause.targets("present"))


@reads("deploy", "device")
def _deploy(clause: Clause) -> list[Item]:
    return [Step(op) for op in Rules(clause.scene, uses=1).read(clause.deed)]


@reads("move be - take push flip add send disable damage repair restore return lower", "system")
def _switch(clause: Clause) -> list[Item]:
    systems, deed, verb = clause.theme, clause.deed, clause.verb
    state = deed.state or {"disable": "offline", "damage": "offline", "repair": "online", "restore": "online"}.get(verb)
    if verb == "-" and not state:
        state = "offline" if systems.has("offline") else None
    state = state or ("offline" if deed.way == "down" else None)
    need(state in ("offline", "online") and deed.way in (None, "back" if state == "online" else "down"))
    if state == "offline":
        deed.allow("offline")  # "until it is repaired"
        return clause.steps(Do.OFFLINE, clause.targets("online", "different"))
    if not deed.has("anywhere") and not systems.has("anywhere") and clause.scene.is_used:
        clause.scene.assume("The card does not say where you must be, so it works from anywhere.")
    _wholly_free(clause)
    need(not deed.waived or deed.waived.name == "engineering")
    return clause.steps(Do.REPAIR, clause.targets("offline", "different"))


@reads("research remove discard resolve cancel end", "anomaly")
def _research(clause: Clause) -> list[Item]:
    clause.deed.allow("gone", "anywhere")
    _wholly_free(clause)
    need(not clause.deed.waived or clause.deed.waived.name == "science")
    return clause.steps(Do.RESEARCH, clause.targets("present"))


@reads("unlock reveal gain draw", "relic")
def _unlock(clause: Clause) -> list[Item]:
    clause.theme.allow("next", "top", "more", "random")
    return clause.repeated(Op(Do.RELIC), amount(clause.theme))


# The tracks


@reads("add", "-")
def _add_to_swarm(clause: Clause) -> list[Item]:
    need(clause.deed.to and clause.deed.to.kind == "swarm" and not clause.theme.kind)
    return [Step(Op(Do.SWARM, amount(clause.theme)))]


@reads("raise lower advance move add - be", "swarm")
def _swarm(clause: Clause) -> list[Item]:
    deed, swarm = clause.deed, clause.theme
    deed.allow("at_least_one")
    need(not deed.where or deed.where.kind == "swarm")
    by = deed.distance or (swarm if swarm.says("count") else None)
    sign = _WAYS.get(deed.way or "") or _SIGNS.get(clause.verb)
    need(deed.way in (None, *_WAYS))
    n = sign * (amount(by) if by else 1) if sign else change(by) if by else None
    need(n, "say whether the Swarm rises or falls")
    return [Step(Op(Do.SWARM, n or 0))]


@reads("take suffer gain deal - repair remove restore heal", "damage")
@reads("damage repair", "shuttle")
@reads("remove lose discard kill lower damage take suffer restore repair gain add replace return raise -", "hull")
def _hull(clause: Clause) -> list[Item]:
    deed, theme, verb, who = clause.deed, clause.theme, clause.verb, clause.who
    hit = (
        deed.to or deed.source or theme.where or theme.of or (who if who and who.kind in ("shuttle", "hull") else None)
    )
    if clause.kind == "damage" and not (hit and hit.kind in ("shuttle", "hull")) and verb not in ("repair", "remove"):
        return []
    theme.allow("present")
    need(hit is None or (hit.kind in ("shuttle", "hull") and hit.ref in (None, "your")))
    if hit is who:
        clause.take_who()
    mends = (
        ("repair", "remove", "restore", "heal")
        if clause.kind == "damage"
        else ("restore", "repair", "gain", "add", "replace", "return", "raise")
    )
    by = deed.distance or (theme if theme.says("count") else None)
    n = amount(by) if by else deed.times or 1
    sign = (change(by) or 0) // n if by and verb == "-" and clause.kind == "hull" else 1 if verb in mends else -1
    need(sign and not theme.says("each") and deed.way in (None, "back") and (by or not theme.says("plural")))
    if sign > 0:
        deed.allow("to_the_top")
        theme.allow("destroyed")
    return [Step(Op(Do.HULL, sign * n))]
