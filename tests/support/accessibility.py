from axe_playwright_python.sync_playwright import Axe

# Preloading adds style sheets of its own, which the site's policy refuses.
_OPTIONS = {"resultTypes": ["violations"], "preload": False}


def faults(page, within=None):
    """What axe finds wrong with the page, and whether it scrolls sideways."""
    found = [
        f"{page.url} {violation['id']}: {node['html'][:100]} {node['failureSummary']}"
        for violation in Axe().run(page, within, _OPTIONS).response["violations"]
        for node in violation["nodes"]
    ]
    if page.evaluate("document.documentElement.scrollWidth") > page.viewport_size["width"]:
        found.append(f"{page.url} scrolls sideways")
    return found
