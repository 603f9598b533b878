"""Every screen, at every size, light and dark: nothing is cut off or too small, and axe finds nothing serious."""

from itertools import cycle

from tests.browser.player import DRAWN
from tests.browser.serving import ROOT, SIZES, Server
from tests.browser.tour import POSITION, tour

AXE = ROOT / "node_modules/axe-core/axe.min.js"
FINDINGS = """async () => (await axe.run({resultTypes: ["violations"]})).violations
    .filter(each => ["serious", "critical"].includes(each.impact))
    .flatMap(each => each.nodes.map(node => `${each.id}: ${node.html.slice(0, 120)}`))"""
OVERFLOW = """() => [document.documentElement, ...document.querySelectorAll(".pane, .panels, .dock, .tracks")]
    .filter(each => each.scrollWidth > each.clientWidth + 8).map(each => `too wide: ${each.className}`)"""
TOO_SMALL = """() => [...document.querySelectorAll(".picture text")]
    .filter(each => each.checkVisibility({visibilityProperty: true}))
    .filter(each => parseFloat(getComputedStyle(each).fontSize) * each.getScreenCTM().a < 11)
    .slice(0, 3).map(each => `too small: ${each.outerHTML}`)"""
OUT_OF_SIGHT = """() => [...document.querySelectorAll(
        ".plan .steps li, .plan .reasons li:first-child, .at-hand .item:not(.usual), .picture, [data-main]")]
    .filter(each => {
        const {x, width, top, bottom} = each.getBoundingClientRect();
        return [top + 3, bottom - 3].some(y => !each.contains(document.elementFromPoint(x + width / 2, y)));
    }).map(each => `out of sight: ${each.textContent}`)"""
WITH_A_PLAN = ("plan", "insecta", "receiver")


def test_every_screen(device, tmp_path):
    """Each screen meets axe twice, once in each scheme, and the sizes take turns."""
    findings, turns = [], cycle(["phone", "laptop", "tablet", "phone-wide", "tablet-wide"])
    with Server(tmp_path, POSITION) as server:
        page = device(server.link)
        for screen in tour(page, server):
            if not page.evaluate("'axe' in window"):
                page.evaluate(AXE.read_text(encoding="utf-8"))
            schemes = {next(turns): scheme for scheme in ("light", "dark")}
            for size, (width, height) in SIZES.items():
                page.set_viewport_size({"width": width, "height": height})
                page.evaluate(DRAWN)
                found = page.evaluate(OVERFLOW) + page.evaluate(TOO_SMALL)
                if screen in WITH_A_PLAN and size.startswith("phone"):
                    found += page.evaluate(OUT_OF_SIGHT)
                if size in schemes:
                    page.emulate_media(color_scheme=schemes[size])
                    found += page.evaluate(FINDINGS)
                findings += [f"{screen}, {size}, {schemes.get(size)}: {each}" for each in found]
    assert not findings, "\n".join(findings)
