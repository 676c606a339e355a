import re

import pytest

from acesup_site.static_files.scripts import join_script
from acesup_site.static_files.styles import join_style_sheet


def test_a_script_that_is_no_module_is_unchanged():
    source = "// import nothing\nvar exported = 1;\n"
    assert join_script("a/plain.js", {"a/plain.js": source}.get) == source


def test_each_module_comes_once_and_after_its_imports():
    files = {
        "a/page.js": 'import "./left.js";\nimport "../b/right.js";\nrun("page");',
        "a/left.js": 'import "../b/shared.js";\nrun("left");',
        "b/right.js": 'import "./shared.js";\nrun("right");',
        "b/shared.js": 'run("shared");\nexport {};',
    }
    joined = join_script("a/page.js", files.get)
    assert re.findall(r'run\("(\w+)', joined) == ["shared", "left", "right", "page"]
    assert not re.search("import|export", joined)


@pytest.mark.parametrize(
    "line",
    [
        'import other from "./other.js";',
        'import * as other from "./other.js";',
        'import { one } from "library";',
        'export { one } from "./other.js";',
        "export default 1;",
        "export let count = 0;",
        "export const [one, two] = pair;",
        'const other = import("./other.js");',
        "const url = import.meta.url;",
        "while (waiting) await pause();",
    ],
)
def test_a_form_that_is_not_understood_is_refused_with_its_file_and_line(line):
    with pytest.raises(ValueError, match=f"a/page.js .*{re.escape(line)}"):
        join_script("a/page.js", {"a/page.js": f"export {{}};\n{line}\n"}.get)


def test_a_type_imported_in_a_comment_is_left_alone():
    source = '/** @type {import("./types.js").State} */\nexport const state = {};'
    assert 'import("./types.js")' in join_script("a/page.js", {"a/page.js": source}.get)


def test_a_name_that_is_not_exported_is_refused():
    files = {"a.js": 'import { one, two } from "./b.js";', "b.js": "export const one = 1, two = 2;"}
    with pytest.raises(ValueError, match=r"a\.js imports two, which b\.js lacks"):
        join_script("a.js", files.get)


@pytest.mark.parametrize(
    ("join", "line"), [(join_script, 'import "./{}";'), (join_style_sheet, '@import "{}";')]
)
def test_a_circle_of_imports_is_refused(join, line):
    with pytest.raises(ValueError, match="a > b > a"):
        join("a", {"a": line.format("b"), "b": line.format("a")}.get)


def test_sheets_are_joined_in_order_and_their_urls_still_lead_to_the_same_files():
    fixed = 'url("/static/b.svg") url(data:,c) url("#d") url("https://example.org/e.svg")'
    files = {
        "pages/page.css": '@import "../app/first.css";\nlast {}',
        "app/first.css": '@import "deep/inner.css";\nfirst { url("a.svg") }',
        "app/deep/inner.css": f"inner {{ url(../a.svg) {fixed} }}",
    }
    assert join_style_sheet("pages/page.css", files.get).splitlines() == [
        f'inner {{ url("../app/a.svg") {fixed} }}',
        'first { url("../app/a.svg") }',
        "last {}",
    ]


def test_an_import_that_would_land_after_other_rules_is_refused():
    files = {"page.css": '@import "a.css";\n@import "b.css" print;', "a.css": "p {}"}
    with pytest.raises(ValueError, match=r'page\.css .*"b\.css" print'):
        join_style_sheet("page.css", files.get)
