from xml.etree import ElementTree

from advisor.text.chart import Chart, Point, Series, inline_svg, text_chart

POINTS = [Point(0, 1.0), Point(0.5, 0.5, label="<b>Spy</b>", marked=True), Point(1, 0.0, (0.0, 0.25))]
CHART = Chart("Odds & ends", "turn", [(0, "1"), (1, "9")], [Series("", POINTS)], mark="a mistake")


def test_the_plain_chart_puts_each_point_at_its_height():
    rows = {line[:4].strip(): line[6:] for line in text_chart(CHART)}
    assert (rows["100%"], rows["50%"].index("!"), rows["25%"].strip(), rows["0%"].index("o")) == ("o", 30, "|", 60)
    assert text_chart(CHART)[-1].split("   ")[-2:] == ["| 95% interval", "! a mistake"]


def test_text_in_the_picture_stays_text():
    picture = ElementTree.fromstring(ElementTree.tostring(inline_svg(CHART)))
    assert [each.text for each in picture.iter("title")] == ["<b>Spy</b>"]
    assert picture.get("aria-label") == "Odds & ends" and "(a large dot is a mistake)" in "".join(picture.itertext())
