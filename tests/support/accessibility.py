from axe_playwright_python.base import AXE_SCRIPT

# Preloading adds style sheets of its own, which the site's policy refuses. The rest of axe's
# report stays in the page, since handing it over takes a quarter of the time.
_VIOLATIONS = """within => axe
    .run(within ?? document, { resultTypes: ["violations"], preload: false })
    .then(report => report.violations)"""


def faults(page, within=None):
    """What axe finds wrong with the page, and whether it scrolls sideways."""
    if page.evaluate("typeof axe") == "undefined":
        page.evaluate(AXE_SCRIPT)
    found = [
        f"{page.url} {violation['id']}: {node['html'][:100]} {node['failureSummary']}"
        for violation in page.evaluate(_VIOLATIONS, within)
        for node in violation["nodes"]
    ]
    if page.evaluate("document.documentElement.scrollWidth") > page.viewport_size["width"]:
        found.append(f"{page.url} scrolls sideways")
    return found
