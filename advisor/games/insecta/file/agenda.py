"""The operations that are left of a turn, as the file's ``pending`` lists them."""

from advisor.base.errors import InputError
from advisor.base.names import fold, unknown
from advisor.games.insecta.catalog import Catalog
from advisor.games.insecta.codes import OP_BITS, Deck, Do
from advisor.games.insecta.model.grid import NAMES, name, read_good
from advisor.games.insecta.phrases.sites import DEFAULTS, read_site, write_site

_ON_A_PATH = (Do.PEEK, Do.UNCOVER, Do.OPEN)
_OF_A_GOOD = (Do.GAIN, Do.LOSE, Do.STOW)
_FLIGHTS = (Do.MOVE_INSECT, Do.SHOO_INSECT)
_ANOTHER = "another"
_VERBS = {fold(each.name): each for each in sorted(Do, key=lambda each: -len(each.name)) if each != Do.ACT}


def read_operation(text: str, catalog: Catalog) -> int:
    verb = next((verb for verb in _VERBS if f"{fold(text)} ".startswith(f"{verb} ")), None)
    if verb is None:
        raise InputError(unknown("operation", text, _VERBS))
    do, rest, what = _VERBS[verb], fold(text)[len(verb) + 1 :], 0
    if do in _ON_A_PATH or (do == Do.THREAT and rest):
        what = catalog.grid.path(rest) + (do == Do.THREAT)
    elif do in _OF_A_GOOD:
        what = read_good(rest)
    elif do in DEFAULTS:
        what = read_site(rest) if rest else DEFAULTS[do]
    elif do in _FLIGHTS:
        what = rest == _ANOTHER
    elif do == Do.STRIKE:
        what = catalog.find(rest, catalog.decks[Deck.THREATS])
    elif do == Do.BY_HAND and rest:
        what = catalog.find(rest, sum(catalog.decks)) + 1
    return do | what << OP_BITS


def write_operation(catalog: Catalog, do: Do, what: int) -> str:
    rest = ""
    if do in _ON_A_PATH or (do == Do.THREAT and what):
        rest = name(what - (do == Do.THREAT))
    elif do in _OF_A_GOOD:
        rest = NAMES[what]
    elif do in DEFAULTS:
        rest = "" if what == DEFAULTS[do] else write_site(what)
    elif do in _FLIGHTS:
        rest = _ANOTHER * what
    elif do == Do.STRIKE or (do == Do.BY_HAND and what):
        rest = catalog.cards[what - (do == Do.BY_HAND)].name
    return f"{do.name.lower().replace('_', '-')} {rest}".strip()
