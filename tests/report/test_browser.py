"""The pages, opened in headless Chromium."""

import json
import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

import netrift
from netrift.runtime.text import printable

FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
COLOURED_PIXELS = """canvas => {
  const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
  return data.filter((red, at) => at % 4 === 0 && Math.abs(red - data[at + 2]) > 60).length;
}"""


@pytest.fixture(scope="module")
def browser():
    found = next(filter(None, map(shutil.which, ("chromium", "google-chrome", "chrome"))), None)
    if not found:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("there is no chromium on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=found, args=FLAGS)


@pytest.fixture
def visit(browser):
    """Open a page; afterwards, check that it logged nothing and asked for nothing but itself."""
    context, complaints = browser.new_context(offline=True), []

    def open_page(path, width=1200):
        page, address = context.new_page(), path.as_uri()
        page.set_viewport_size({"width": width, "height": 1600})
        page.on("console", lambda message: complaints.append(message.text))
        page.on("pageerror", complaints.append)
        page.on("request", lambda sent: sent.url == address or complaints.append(sent.url))
        page.goto(address)
        settle(page)
        return page

    yield open_page
    context.close()
    assert complaints == []


def settle(page):
    page.wait_for_selector(".chart:not([data-drawn])", state="detached", timeout=120_000)


@pytest.fixture(scope="module")
def pages(tmp_path_factory, awkward_graph, awkward):
    paths = {n: tmp_path_factory.mktemp(n) / "page.html" for n in ("score", "protect", "compare")}
    netrift.score(awkward_graph, awkward, runs=20, report=paths["score"])
    netrift.protect(awkward_graph, 2, 1, effort="quick", runs=20, report=paths["protect"])
    netrift.compare(awkward_graph, [1, 2], method="rivals", runs=10, report=paths["compare"])
    return paths


@pytest.mark.parametrize("width", [1200, 360])
@pytest.mark.parametrize(("name", "charts"), [("score", 3), ("protect", 3), ("compare", 1)])
def test_every_chart_is_drawn_and_fits(visit, pages, name, charts, width):
    page = visit(pages[name], width)
    canvases = page.locator("canvas").all()
    assert len(canvases) == charts
    for canvas in canvases:
        assert canvas.evaluate(COLOURED_PIXELS) > 100
        assert width * 0.7 < canvas.bounding_box()["width"] <= width - 32
    assert page.evaluate("document.documentElement.scrollWidth") == width


def test_labels_stay_text_in_tables(visit, pages, awkward):
    page = visit(pages["score"])
    cells = page.locator("section:has(h2:text('The lost nodes')) td:first-child")
    assert sorted(cells.all_text_contents()) == sorted(map(printable, awkward))
    assert page.title().startswith("Losing 8 nodes")
    assert page.locator("img").count() == 0


def test_pointing_at_a_node_names_it_in_plain_text(visit, pages, awkward):
    page = visit(pages["score"])
    drawing = json.loads(page.locator("#drawing").text_content())
    panel = drawing["charts"][0][0]["concat"][0]
    dots = json.loads(drawing["datasets"][panel["layer"][1]["data"]["name"]])
    (left, right), (low, high) = (panel["encoding"][axis]["scale"]["domain"] for axis in "xy")
    box = page.locator("canvas").first.bounding_box()
    scale = (box["width"] - 24) / 2 / (right - left)
    assert box["height"] > scale * (high - low)
    for label in map(printable, awkward):
        dot = next(dot for dot in dots if dot["node"] == label)
        x, y = (dot["x"] - left) * scale, box["height"] - (dot["y"] - low) * scale
        page.mouse.move(box["x"] + x, box["y"] + y)
        expect(page.locator("#vg-tooltip-element td.value").first).to_have_text(label)
        assert page.locator("img").count() == 0
    assert page.title().startswith("Losing 8 nodes")


def test_tables_sort_by_value_both_ways(visit, pages):
    table = visit(pages["score"]).locator("section:has(h2:text('The lost nodes'))")
    for descending in (True, False):
        table.get_by_role("button", name="Degree").click()
        degrees = list(map(int, table.locator("td:nth-child(3)").all_text_contents()))
        assert degrees == sorted([17, 16, 12, 10, 9, 6, 6, 5], reverse=descending)


def test_the_switch_zooming_and_resizing_redraw_the_network(visit, pages):
    page = visit(pages["score"])
    canvas = page.locator("canvas").first
    pictures = [canvas.screenshot()]
    page.get_by_role("checkbox").check()
    settle(page)
    pictures.append(canvas.screenshot())
    canvas.hover(position={"x": 10, "y": 100})
    page.keyboard.down("Control")
    page.mouse.wheel(0, -400)
    page.wait_for_timeout(500)
    pictures.append(canvas.screenshot())
    assert len(set(pictures)) == 3
    page.set_viewport_size({"width": 500, "height": 900})
    page.wait_for_selector(".chart[data-drawn='460'] canvas")
