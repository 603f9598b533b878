"""Takes the screenshots of the docs. Given a folder, it puts every screen there, at each size and in each scheme."""

import sys
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.browser.serving import ROOT, SIZES, Server, chromium, open_page
from tests.browser.tour import POSITION, tour

IN_THE_DOCS = {
    "plan": ("laptop", "light", "page"),
    "reveal": ("tablet-wide", "dark", "page-reveal"),
    "review": ("tablet-wide", "light", "page-review"),
    "map": ("tablet-wide", "light", "page-map"),
    "practice": ("tablet-wide", "light", "page-practice"),
    "proofs": ("tablet-wide", "light", "page-insecta"),
    "lookout": ("phone", "dark", "page-alien"),
}


def views(screen, every):
    if every:
        return [(*view, "-".join((screen, *view))) for view in product(SIZES, ("light", "dark"))]
    return [IN_THE_DOCS[screen]] if screen in IN_THE_DOCS else []


def main(folder=None):
    effort = ("--simulations", "1000", "--threads", "1", "--seed", "1")
    with TemporaryDirectory() as home, Server(home, POSITION, effort=effort) as server, chromium() as browser:
        page = open_page(browser, server.link)
        for screen in tour(page, server):
            for size, scheme, name in views(screen, every=folder is not None):
                page.set_viewport_size(dict(zip(("width", "height"), SIZES[size], strict=True)))
                page.emulate_media(color_scheme=scheme)
                page.screenshot(path=Path(folder or ROOT / "docs/pictures", f"{name}.png"))


if __name__ == "__main__":
    main(*sys.argv[1:])
