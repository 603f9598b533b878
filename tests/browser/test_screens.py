"""Every screen, at every size and in light and dark: nothing runs off the side, and axe finds nothing serious."""

from itertools import cycle

from tests.browser.serving import ROOT, SIZES, Server
from tests.browser.tour import POSITION, tour

AXE = ROOT / "node_modules/axe-core/axe.min.js"
FINDINGS = """async () => (await axe.run({resultTypes: ["violations"]})).violations
    .filter(each => ["serious", "critical"].includes(each.impact))
    .flatMap(each => each.nodes.map(node => `${each.id}: ${node.html.slice(0, 120)}`))"""
OVERFLOW = """() => [document.documentElement, ...document.querySelectorAll(".pane, .panels, .dock, .tracks")]
    .filter(each => each.scrollWidth > each.clientWidth + 8).map(each => `too wide: ${each.className}`)"""


def test_every_screen(device, tmp_path):
    """Each screen meets axe twice, once in each scheme, and the sizes take turns."""
    findings, turns = [], cycle(["phone", "laptop", "tablet", "phone", "tablet-wide"])
    with Server(tmp_path, POSITION) as server:
        page = device(server.link)
        for screen in tour(page, server):
            if not page.evaluate("'axe' in window"):
                page.evaluate(AXE.read_text(encoding="utf-8"))
            schemes = {next(turns): scheme for scheme in ("light", "dark")}
            for size, (width, height) in SIZES.items():
                page.set_viewport_size({"width": width, "height": height})
                found = page.evaluate(OVERFLOW)
                if size in schemes:
                    page.emulate_media(color_scheme=schemes[size])
                    found += page.evaluate(FINDINGS)
                findings += [f"{screen}, {size}, {schemes.get(size)}: {each}" for each in found]
    assert not findings, "\n".join(findings)
