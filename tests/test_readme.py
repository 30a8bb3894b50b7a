import ast
import re
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/*/*.md"))]


def test_the_readmes_example_puts_a_verified_score_on_the_board(server):
    example = re.search(r"```sh\n(python3 .*?)```", PAGES[0].read_text(), re.DOTALL)[1]
    script = example.replace("http://127.0.0.1:8000", server.url)
    printed = subprocess.run(["sh"], input=script, capture_output=True, text=True, check=True)
    result, entry = map(ast.literal_eval, printed.stdout.splitlines())
    assert entry["score"] == result["strokes"]
    assert entry["rank"] >= 1


def leads_somewhere(page, link):
    path, _, anchor = link.partition("#")
    target = page.parent / path if path else page
    if not target.exists() or not anchor:
        return target.exists()
    headings = re.findall(r"^#+ (.+)", target.read_text(), re.MULTILINE)
    return anchor in [re.sub(r"[^\w -]", "", text).lower().replace(" ", "-") for text in headings]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_between_pages_lead_somewhere(page):
    links = re.findall(r"\]\((?!http)([^)]+)", page.read_text())
    assert [link for link in links if not leads_somewhere(page, link)] == []
