"""A backup, which is a zip file of all that the owner has made, and taking in one or any other file of ours.

What comes in is only ever added. It is first turned into a list of arrivals, which can be shown before any is saved.
"""

import io
import re
import zipfile
import zlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory
from typing import NamedTuple

from advisor.base.errors import Fault, InputError
from advisor.base.faces import worded
from advisor.base.storage import FileKind, data_folder, exists, read_start, write_atomically
from advisor.base.toml_text import decode, parse_toml
from advisor.cards import edits
from advisor.cards.box import Box
from advisor.cards.file import REFERENCE
from advisor.companion.opening import describe
from advisor.companion.saved import log
from advisor.companion.saved.history import History
from advisor.games import GAMES, get_game
from advisor.games.loading import game_of, read_position
from advisor.games.owners_catalog import OwnersCatalog
from advisor.protocol import CatalogChoice, Position
from advisor.text.sentences import count

MAX_BYTES = 16 << 20
MAX_UNPACKED = 64 << 20  # some 500 games
MAX_FILES = 10_000
_LABEL, _FORMAT = "advisor-backup.txt", b"A backup of advisor, format 1.\n"
_ZIP = b"PK\x03\x04"
_BESIDE_A_GAME = ("scorecards/{}.json", "page/{}.json")  # whoever reads these passes over one that is damaged
_MAPS = "page/maps/*.json"

BACKUP_FILE = FileKind("a backup", lambda start: start.startswith(_ZIP) and _LABEL.encode() in start[:64])


class Arrival(NamedTuple):
    words: str  # what it is, and what becomes of it
    save: Callable[[], object] | None = None  # None if it changes nothing
    details: Sequence[str] = ()


def packed() -> bytes:
    """It leaves out the deleted games, the page's key and trained networks."""
    home, games = data_folder(), log.saved_games()[::-1]
    paths = [*sorted(home.glob("catalogs/*.toml")), *sorted(home.glob("languages/*.toml")), *games]
    paths += [path for game in games for each in _BESIDE_A_GAME if exists(path := home / each.format(game.stem))]
    with zipfile.ZipFile(content := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(_LABEL, _FORMAT)
        for path in [*paths, *sorted(home.glob(_MAPS))]:
            archive.writestr(path.relative_to(home).as_posix(), read_start(path, MAX_UNPACKED))
        unpacked = sum(each.file_size for each in archive.infolist())
    if unpacked > MAX_UNPACKED or len(content.getvalue()) > MAX_BYTES:
        raise InputError(f"a backup holds at most {MAX_UNPACKED >> 20} MB; delete some old games first")
    return content.getvalue()


def read(name: str, content: bytes, catalog: CatalogChoice = None) -> Sequence[Arrival] | Position:
    """A backup, a saved game, a catalog or a position. Nothing is written."""
    with _faults_of(name):
        if len(content) > MAX_BYTES:
            raise InputError(f"it is larger than the limit of {MAX_BYTES >> 20} MB")
        if content.startswith(_ZIP):
            return [*_backup(_unpacked(content), catalog)]
        if log.starts_like_a_game(content):
            return [_game(PurePosixPath(name).stem, content, {}, log.Shelf())]
        try:
            keys = parse_toml(decode(content))
        except InputError:
            cards = worded("`advisor cards read` takes a text of cards", "a text of cards is pasted into the catalog")
            if re.search(rb"(?im)^\s*(game\s*=|\[+\w{4})", content):
                raise
            raise InputError(f"it is no backup, saved game, catalog or position; {cards}") from None
        if not keys:
            raise InputError("the file is empty")
        owner = OwnersCatalog(game_of(keys), catalog)
        try:
            theirs = owner.reference.with_overlay(keys)
        except InputError as as_catalog:
            try:
                return read_position(keys, catalog)
            except InputError as as_position:
                raise min(as_catalog, as_position, key=lambda error: len(error.faults)) from None
    return [_catalog(owner, theirs)]


def _unpacked(content: bytes) -> dict[str, bytes]:
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            listed = archive.infolist()
            if len(listed) > MAX_FILES or sum(each.file_size for each in listed) > MAX_UNPACKED:
                raise InputError(f"it holds more than the limit of {MAX_FILES:,} files and {MAX_UNPACKED >> 20} MB")
            if any(each.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for each in listed):
                raise InputError("it is packed in a way that advisor does not read")
            files = {each.filename: archive.open(each).read(each.file_size + 1) for each in listed}
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError):
        raise InputError("the backup is damaged or cut short") from None
    # A backup that was unpacked and packed again has a folder around it.
    if (
        folder := next((name.removesuffix(_LABEL) for name in files if PurePosixPath(name).name == _LABEL), None)
    ) is None:
        raise InputError("this zip file is not a backup of advisor")
    if files[folder + _LABEL].split() != _FORMAT.split():
        raise InputError("this version of advisor reads backups of format 1 only; upgrade it")
    return {name.removeprefix(folder): each for name, each in files.items() if name.startswith(folder)}


def _backup(files: Mapping[str, bytes], catalog: CatalogChoice) -> Iterator[Arrival]:
    """A file that cannot be used is named, and keeps no other out."""
    shelf, maps = log.Shelf(), dict[Path, bytes]()
    for name, content in files.items():
        path = PurePosixPath(name)
        try:
            if re.fullmatch(r"games/[^/.][^/]*\.jsonl", name):
                yield _game(path.stem, content, files, shelf)
            elif re.fullmatch(r"catalogs/[^/.][^/]*\.toml", name):
                owner = OwnersCatalog(path.stem, catalog)
                yield _catalog(owner, owner.reference.with_overlay(parse_toml(decode(content))))
            elif re.fullmatch(r"languages/[^/.][^/]*\.toml", name):
                yield from _languages(path.name, decode(content))
            elif re.fullmatch(r"page/maps/[0-9a-f]{16}\.json", name) and not exists(data_folder() / name):
                maps[data_folder() / name] = content
        except InputError as error:
            yield Arrival(f"{name} cannot be used, and is left out.", None, [*map(str, error.faults)])
    if maps:
        yield Arrival(f"The way that {count(len(maps), 'map')} lay on the table: new.", partial(_write, maps))


def _game(name: str, content: bytes, files: Mapping[str, bytes], shelf: log.Shelf) -> Arrival:
    with TemporaryDirectory() as folder, _faults_of("", instead_of=(draft := Path(folder, "game.jsonl"))):
        draft.write_bytes(content)
        history = History.open(draft)
        title = f"{history.game.title}, {describe(history)}"
        if history.timeline:
            history.position_at(history.now)
    outcome, path = shelf.place(name, content)
    details = ["Its last line was cut off, so it ends at the entry before."] * history.log.cut_off
    if path is None:
        return Arrival(f"{title}. {outcome}", None, details)
    beside = {data_folder() / each.format(path.stem): files.get(each.format(name)) for each in _BESIDE_A_GAME}

    def save() -> Path:
        log.adopt(path, content)
        _write({where: each for where, each in beside.items() if each})
        return path

    return Arrival(f"{title}. {outcome}", save, details)


def _catalog(owner: OwnersCatalog, theirs: Box) -> Arrival:
    before, title = owner.read_to_edit(), f"The catalog of {get_game(owner.game).title}"
    after, clashes = edits.merge(before, theirs)
    details = [*edits.gains(before, after)]
    words = f"{title}: {count(len(details), 'addition')}." if details else f"{title}: nothing new."
    details += [each.words for each in clashes]
    save = partial(owner.edit, lambda own: edits.merge(own, theirs)[0])
    return Arrival(words, None if before.own == after.own else save, details)


def _languages(name: str, text: str) -> Iterator[Arrival]:
    for game in map(get_game, GAMES):
        if memory := game.capabilities.memory:
            yield Arrival(*memory.received(game.new(seed=0, catalog=REFERENCE), name, text))


def _write(files: Mapping[Path, bytes]) -> None:
    for path, content in files.items():
        write_atomically(path, content)


@contextmanager
def _faults_of(name: str, instead_of: Path | None = None) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        faults = (each.message if each.key == str(instead_of) else str(each) for each in error.faults)
        raise InputError(Fault(name, each) for each in faults) from None
