"""What a card does to the things on the board: Artifacts, tiles, Devices, Systems and the tracks."""

from advisor.games.dangerous_planet.codes import EVERY, Do, Rank, Scope, When
from advisor.games.dangerous_planet.model.rules import Op
from advisor.games.dangerous_planet.phrases.english.bugs import located, places_for
from advisor.games.dangerous_planet.phrases.english.conditions import guarded
from advisor.games.dangerous_planet.phrases.english.effects import Clause, happenings, reads
from advisor.games.dangerous_planet.phrases.english.lowering import Item, Step, Target
from advisor.games.dangerous_planet.phrases.english.rules import read_rules
from advisor.games.dangerous_planet.phrases.english.scene import amount, change, floored, given, is_general, need

ON_THE_NEAR = "The card does not say on which space, so the Artifacts go on the near one."
WHERE_YOU_ARE = "The card does not say where you must be, so "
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
    thing = given(deed.to or deed.where) if clause.verb == "throw" else clause.theme
    need(clause.verb == "choose" or not clause.has_theme)
    thing.adopt("chosen", True)
    scene.chosen += scene.select(thing, "online", "offline", "present")
    return happenings(scene, deed.purpose, thing if clause.verb == "choose" else None) if deed.purpose else []


def _wholly_free(clause: Clause) -> None:
    """Where only a part of the price is waived, the activity itself is meant, and that is a bonus."""
    deed = clause.deed
    no_skills, no_actions = deed.has("no_skills"), deed.has("no_actions")
    deed.allow("free")
    need(no_skills == no_actions or (no_skills and clause.scene.is_paid))


# Artifacts


@reads("add appear find gain - move reveal hold be", "artifact")
def _add_artifacts(clause: Clause) -> list[Item]:
    artifacts, scene = clause.theme, clause.scene
    need(clause.verb not in ("gain", "hold") or (clause.who and clause.who.kind != "player"))
    if artifacts.count == 0 and artifacts.end:  # a column of a table
        return []
    need(amount(artifacts) != EVERY, "say how many Artifacts")
    artifacts.allow("more")
    places = places_for(clause, artifacts)
    if not places and (artifacts.kind != "artifact" or artifacts.says("more") or scene.is_sequel):
        places = scene.earlier(["location"])
    if all(each.scope in (Scope.THERE, Scope.HERE) and not each.via for each in places):
        need(scene.card == "tile", "say where the Artifacts go: near or far")
        scene.assume(ON_THE_NEAR)
        places = [Target("location", Scope.NEAR)]
    scene.mention([Target("artifact")])
    return clause.steps(Do.ARTIFACTS, scene.mention(places), amount(artifacts))


@reads("kill remove lose discard", "artifact")
def _destroy_artifacts(clause: Clause) -> list[Item]:
    artifacts, deed = clause.theme, clause.deed
    place = artifacts.where or deed.source or deed.where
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
    need(not deed.source or deed.source.kind == "track")
    to = deed.to or artifacts.where or deed.where
    here = to is not None and to.kind != "track"
    need(not to or not here or clause.scene.place(to)[0].scope == Scope.HERE)
    if not to:
        clause.scene.assume("The card does not say where the Artifact goes, so it counts as collected.")
    return clause.repeated(Op(Do.RESTORE_ARTIFACT, scope=Scope.HERE if here else Scope.YOU), amount(artifacts))


@reads("collect take", "artifact")
def _collect(clause: Clause) -> list[Item]:
    artifacts, deed, scene = clause.theme, clause.deed, clause.scene
    clause.unpaid()
    need(not deed.waived or deed.waived.name == "science")
    if not deed.has("no_skills", "free"):
        scene.assume("The card does not mention Science, so none is paid.")
    artifacts.allow("any")
    if not artifacts.has("up_to") and 1 < amount(artifacts) < EVERY:
        scene.assume("Fewer Artifacts may be collected too.")
    if not (deed.says("where", "source", "anywhere") or artifacts.says("where", "reach", "adjacent", "anywhere")):
        places = [Target("location", Scope.HERE)]
    else:
        deed.allow("anywhere")
        places = located(clause, artifacts, deed.where or deed.source)
        if places[0].kind in ("", "board") or (places[0].kind, places[0].scope, places[0].rank) == (
            "tile",
            Scope.ALL,
            Rank.ANY,
        ):
            need(not places[1:])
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
    clause.unpaid()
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
    clause.unpaid()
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
    to = given(to)
    if not clause.scene.is_own_place(to):
        here = given(clause.theme.where or deed.source)
        to.allow("revealed", "vacant", "chosen", "other")
        need(clause.scene.is_own_place(here) and here.kind == "location" and is_general(clause.theme, "device"))
        need(is_general(to, "location") and not to.says("plural"))
        return [Step(Op(Do.SEND, scope=Scope.ANY))]
    need(to.kind != "tile")
    return clause.steps(Do.FETCH, clause.targets("present"))


@reads("deploy", "device")
def _deploy(clause: Clause) -> list[Item]:
    clause.deed.adopt("limit", 1)
    return [Step(op) for op in read_rules(clause.scene, clause.deed, [])]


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
    _wholly_free(clause)
    need(not deed.waived or deed.waived.name == "engineering")
    items = clause.steps(Do.REPAIR, clause.targets("offline", "different"))
    if any([deed.has("anywhere"), systems.has("anywhere"), not clause.scene.is_used]):
        return items
    is_usual = deed.says("no_skills") and not deed.says("no_actions")  # the activity itself, at another price
    clause.scene.assume(WHERE_YOU_ARE + ("it is in the Shuttle, as usual." if is_usual else "it works from anywhere."))
    return guarded(items, Op(Do.IF, 1, item=When.IN_SHUTTLE)) if is_usual else items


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
    need(not deed.where or deed.where.kind == "swarm")
    by = deed.distance or (swarm if swarm.says("count") else None)
    sign = _WAYS.get(deed.way or "") or _SIGNS.get(clause.verb)
    need(deed.way in (None, *_WAYS))
    n = sign * (amount(by) if by else 1) if sign else change(by) if by else None
    need(n, "say whether the Swarm rises or falls")
    return [Step(Op(Do.SWARM, floored(deed, n or 0, 1)))]


@reads("take suffer gain deal - repair remove restore heal", "damage")
@reads("damage repair", "shuttle")
@reads("remove lose discard kill lower damage take suffer restore repair gain add replace return raise -", "hull")
def _hull(clause: Clause) -> list[Item]:
    deed, theme, verb, who = clause.deed, clause.theme, clause.verb, clause.who
    hit = deed.to or deed.source or theme.where or theme.of or (who if who and who.kind != "player" else None)
    need(hit.kind in ("shuttle", "hull") if hit else clause.kind != "damage" or verb in ("repair", "remove"))
    if hit is who:
        clause.take_who()
    mends = (
        "repair restore " + ("remove heal" if clause.kind == "damage" else "gain add replace return raise")
    ).split()
    by = deed.distance or (theme if theme.says("count") else None)
    n = amount(by) if by else deed.times or 1
    sign = (change(by) or 0) // n if by and verb == "-" and clause.kind == "hull" else 1 if verb in mends else -1
    need(sign and not theme.says("each") and deed.way in (None, "back") and (by or not theme.says("plural")))
    if sign > 0:
        deed.allow("to_the_top")
        theme.allow("destroyed")
    return [Step(Op(Do.HULL, sign * n))]
