"""What every screen is checked for."""

SIDEWAYS = "document.documentElement.scrollWidth - visualViewport.width"

# Text can run out of its panel and still stop short of the screen's edge.
SPILLING = """boxes => boxes
    .filter((box) => box.scrollWidth > box.clientWidth && !box.closest(".unseen"))
    .filter((box) => getComputedStyle(box).overflowX === "visible")
    .map((box) => `spills out of its box: ${box.textContent}`)"""

CUT_OFF = """boxes => boxes
    .filter((box) => box.innerText?.trim() && !box.closest(".unseen, .card, bdi, .brand"))
    .filter((box) => {
        const { overflowX, overflowY, display } = getComputedStyle(box);
        const hides = (overflow) => ["hidden", "clip"].includes(overflow);
        const isControl = box.matches("a, button, th, summary") && display !== "inline";
        const holdsWords = [...box.childNodes].some((node) => node.data?.trim());
        const { left, right } = box.getBoundingClientRect();
        const isOutside = left < -1 || right > visualViewport.width + 1;
        return holdsWords && (
            (isControl && isOutside && !box.closest(".scrollable, .tabs")) ||
            ((hides(overflowX) || isControl) && box.scrollWidth > box.clientWidth + 1) ||
            (hides(overflowY) && box.scrollHeight > box.clientHeight + 1)
        );
    })
    .map((box) => `is cut off: ${box.innerText}`)"""


def cut_off_on(golfer):
    """Players' names are left out, since a long one is shortened on purpose."""
    return golfer.page.locator("body *").evaluate_all(CUT_OFF)


def overflows_of(golfer):
    too_wide = golfer.page.evaluate(SIDEWAYS) > 0
    spills = golfer.page.locator("p, li, h1, h2, h3, dt, dd").evaluate_all(SPILLING)
    return ["scrolls sideways"] * too_wide + spills


def faults_of(golfer):
    return golfer.accessibility_findings() + overflows_of(golfer)
