"""How smoothly the browser plays a hole on a slow phone: `python -m benchmarks.smoothness`."""

import statistics
import tempfile
from pathlib import Path

from playwright.sync_api import ViewportSize, sync_playwright

from tests.support.deals import CLEAR
from tests.web.course import open_course
from tests.web.golfer import CHROMIUM, CHROMIUM_FLAGS

PHONE = ViewportSize(width=390, height=760)
SLOWDOWNS = (1, 4)

PLAY = """async (line) => {
    const frame = () => new Promise(requestAnimationFrame);
    const spots = [...document.querySelectorAll(".spot.column, .spot.stock")];
    const [presses, gaps] = [[], []];
    for (const move of line) {
        const pressed = performance.now();
        spots["1234567D".indexOf(move)].click();
        await frame();
        // A task that is queued in a frame runs once that frame has been painted.
        await new Promise((resolve) => setTimeout(resolve));
        presses.push(performance.now() - pressed);
        for (let last = await frame(); last - pressed < 350; ) {
            const now = await frame();
            gaps.push(now - last);
            last = now;
        }
    }
    return [presses, gaps];
}"""


def main() -> None:
    print("| CPU slowed | press to paint: median | 95th percentile | frames a second |")
    print("| --- | --- | --- | --- |")
    with (
        tempfile.TemporaryDirectory() as folder,
        open_course(Path(folder)) as server,
        sync_playwright() as playwright,
    ):
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=CHROMIUM_FLAGS)
        for slowdown in SLOWDOWNS:
            page = browser.new_page(viewport=PHONE, is_mobile=True, has_touch=True)
            page.goto(server.url, wait_until="networkidle")
            page.keyboard.press("Shift")  # Sound needs a real press first.
            session = page.context.new_cdp_session(page)
            session.send("Emulation.setCPUThrottlingRate", {"rate": slowdown})
            presses, gaps = page.evaluate(PLAY, CLEAR)
            median, slow = statistics.median(presses), statistics.quantiles(presses, n=20)[-1]
            rate = 1000 / statistics.mean(gaps)
            print(f"| {slowdown} times | {median:.0f} ms | {slow:.0f} ms | {rate:.0f} |")
            page.close()


if __name__ == "__main__":
    main()
