"""What every screen is checked for."""

SIDEWAYS = "document.documentElement.scrollWidth - visualViewport.width"

# Text can run out of its panel and still stop short of the screen's edge.
SPILLING = """boxes => boxes
    .filter((box) => box.scrollWidth > box.clientWidth && !box.closest(".unseen"))
    .filter((box) => getComputedStyle(box).overflowX === "visible")
    .map((box) => `spills out of its box: ${box.textContent}`)"""


def overflows_of(golfer):
    too_wide = golfer.page.evaluate(SIDEWAYS) > 0
    spills = golfer.page.locator("p, li, h1, h2, h3, dt, dd").evaluate_all(SPILLING)
    return ["scrolls sideways"] * too_wide + spills


def faults_of(golfer):
    return golfer.accessibility_findings() + overflows_of(golfer)
