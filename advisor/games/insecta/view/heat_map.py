"""The map with the chances of every covered Path, and what is proved."""

from rich.console import RenderableType
from rich.text import Text

from advisor.games.insecta.codes import SIDE, Terrain
from advisor.games.insecta.model.grid import NAMES, ROW_LETTERS
from advisor.games.insecta.position import Position
from advisor.games.insecta.proofs import Proofs, absent_because, describe_conflict
from advisor.games.insecta.view.map_odds import MapOdds
from advisor.text.layout import WIDTH, columns, page

LEGEND = "EXPLORED, (seen), =certain, +no Skull, *Insect"
_HEAT = (
    (0.6, "black on bright_red"),
    (0.35, "black on dark_orange"),
    (0.2, "black on yellow"),
    (0.08, "yellow"),
    (0, "dim"),
)
_LABELS = tuple(name.replace("mushroom", "mush") for name in NAMES)


def draw_map(position: Position, proofs: Proofs, only: Terrain | None = None) -> Text:
    """Explored Paths are in capitals. A covered one has its likeliest terrain, or ``only`` that one, and the chance."""
    now, grid, faces = position.now, position.catalog.grid, dict(position.now.entries)
    width = min(9, (WIDTH - 1) // grid.width - 1)
    chances, certain, impossible = proofs.sample.chances, proofs.certain, proofs.impossible

    def cell(path: int) -> Text:
        if (face := faces.get(path)) is not None:
            words = "peak" if path == now.peak else str(face)
            return (
                Text(words.upper(), "bold")
                if now.explored >> path & 1
                else Text(f"({words.replace(NAMES[Terrain.MUSHROOM], _LABELS[Terrain.MUSHROOM])})", "cyan")
            )
        terrain = max(Terrain, key=lambda each: chances[path][each]) if only is None else only
        chance, label = chances[path][terrain], f"{_LABELS[terrain][: width - 3]} " * (only is None)
        if certain.get(path) == terrain:
            return Text(f"={_LABELS[terrain]}", "black on green")
        if terrain in impossible[path]:
            return Text("no", "green")
        points = "<1" if chance < 0.005 else str(min(99, round(100 * chance)))
        return Text(label + points, next(style for least, style in _HEAT if chance >= least))

    def mark(path: int) -> tuple[str, str]:
        if now.insects >> path & 1:
            return "*", "bold red"
        safe = only is None and path not in certain and Terrain.SKULL in impossible.get(path, ())
        return "+" if safe else " ", "green"

    lines = [Text(" " + "".join(f" {column + 1:<{width}}" for column in range(grid.width)).rstrip(), "dim")]
    for row in range(grid.height):
        line = Text(ROW_LETTERS[row])
        for path in range(SIDE * row, SIDE * row + grid.width):
            text = cell(path)
            text.align("left", width)
            line += Text.assemble(mark(path), text)
        lines.append(line)
    return Text("\n").join(lines)


def draw_likeliest(position: Position) -> RenderableType:
    return page([draw_map(position, position.proofs), Text(f"{LEGEND}; else the likeliest, in %", "dim")])


def draw_odds(odds: MapOdds) -> RenderableType:
    proofs, terrain = odds.proofs, odds.explained
    subject = "The likeliest terrain" if odds.only is None else f"The chance of {NAMES[odds.only]}"
    legend = LEGEND if odds.only is None else LEGEND.replace("+no Skull", "no: proved not to be there")
    rows = [(Text("Conflict:", "bold red"), describe_conflict(*each)) for each in odds.conflicts]
    rows += [(Text("Certain:", "bold green"), proofs.certain_because(path)) for path in proofs.certain]
    label = Text("Safe:" if terrain == Terrain.SKULL else "Not there:", "bold green")
    rows += [(label, absent_because(terrain, *each)) for each in proofs.why_absent(terrain)]
    used = ", ".join(rule.name + f" ({rule.source})" * (rule.source != "rulebook") for rule in proofs.facts.rules)
    rows.append((Text("Rules:", "bold"), f"{used or 'none'}. Every map that obeys them counts the same."))
    title = Text(f"{subject} on each covered Path, in percent", "bold")
    return page([title, draw_map(odds.position, proofs, odds.only), Text(legend, "dim"), "", columns(rows, None, None)])
