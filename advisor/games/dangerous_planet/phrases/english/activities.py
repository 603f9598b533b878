"""The names of a turn's activities, from the clauses and the nouns that speak of them."""

from advisor.games.dangerous_planet.codes import Scope
from advisor.games.dangerous_planet.phrases.english.scene import Scene, given, is_general, need
from advisor.games.dangerous_planet.phrases.english.tree import Deed, Flag, Thing

# By its verb: the activity, what it may be done to, and the state that this is in anyway.
_VERBS: dict[str, tuple[str, str, Flag]] = {
    "move": ("move", "", "present"),
    "kill": ("kill", "bug", "present"),
    "teleport": ("teleport", "player", "present"),
    "heal": ("heal", "player injury", "injured"),
    "repair": ("repair", "system", "offline"),
    "research": ("research", "anomaly", "present"),
    "remove": ("research", "anomaly", "present"),
    "deploy": ("deploy", "device", "present"),
    "collect": ("collect", "artifact", "present"),
    "override": ("override", "alert", "drawn"),
    "reveal": ("explore", "tile", "hidden"),
    "activate": ("activate", "device", "present"),
    "advance": ("advance", "bug", "present"),
    "add": ("add", "bug", "present"),
    "injure": ("injure", "", "uninjured"),
}
USES = {"teleporter": "teleport", "comm": "comm", "computers": "draw", "medical": "heal", "sensors": "sensors"}
PRICED_IN = {"override": "command", "collect": "science", "research": "science", "repair": "engineering"}


def activity(scene: Scene, deed: Deed, theme: Thing | None = None) -> str:
    """What a clause such as "repair a System" is about. ``theme`` is what it is done to, if that stands elsewhere."""
    verb, theme = deed.verb or "", theme or deed.what
    if verb in ("spend", "use") and theme and theme.peek("kind") == "action" and deed.says("purpose"):
        need(is_general(theme, "action"))
        return activity(scene, given(deed.purpose))
    if verb in ("use", "hold") and theme:
        name = named(scene, theme)
        need(verb == "use" or name == "tool")
        return name
    if verb in ("give", "take", "trade", "draw"):
        need(is_general(theme, "skill", "card"))
        if verb == "give" and not deed.means:
            need(is_general(deed.to, "player") and (not deed.to or deed.to.has("other", "more", "any", "plural")))
            return "give"
        name = named(scene, given(deed.means or deed.source))
        need(name == {"draw": "draw", "take": "draw", "trade": "comm"}.get(verb))  # the Comm both gives and takes
        return name
    name, kinds, state = given(_VERBS.get(verb))
    if name == "heal" and (station := deed.where or deed.means):
        need(named(scene, station) == name)
    if name in ("kill", "collect") and theme and theme.says("where"):  # as it always is
        need(scene.area(theme).scope == Scope.HERE)
    if name == "add" and (nest := deed.to or deed.where or (theme and theme.where)):
        need(is_general(nest, "nest", "board"))
    if theme and name in ("teleport", "heal", "injure", "move") and theme.says("ref") and scene.is_you(theme):
        return "teleport yourself" if name == "teleport" else name
    if theme and name == "teleport" and theme.kind == "it":  # "each time they are teleported"
        return name
    if theme:
        theme.allow(state)
    need((name == "injure" and scene.is_anyone(theme)) or is_general(theme, *kinds.split()))
    need(theme or verb != "remove")
    return name


def named(scene: Scene, thing: Thing) -> str:
    """The activity that a noun stands for, as "repairs", "using the Teleporter" and "Tools" do."""
    thing.allow("priced", "each")
    if thing.kind == "cost":
        return named(scene, given(thing.of))
    need(thing.ref in (None, "your", "their") and scene.is_anyone(thing.of))
    if not thing.was_read("count"):
        thing.allow("any")
        need(thing.count in (None, 1))
    if inner := thing.deed:
        return activity(scene, inner)
    return given(USES.get(thing.name or "") if thing.kind == "system" else thing.name or thing.kind)
