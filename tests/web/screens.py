"""What every screen is checked for."""

SIDEWAYS = "document.documentElement.scrollWidth - visualViewport.width"


def faults_of(golfer):
    too_wide = golfer.page.evaluate(SIDEWAYS) > 0
    return golfer.accessibility_findings() + ["scrolls sideways"] * too_wide
