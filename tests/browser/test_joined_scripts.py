"""Joined scripts behave as the modules that they were made from."""

from acesup_site.static_files.scripts import join_script

FILES = {
    "counter.js": "let count = 0;\nexport const next = () => ++count;\nexport class Mark {}",
    "first.js": """
import {
  Mark,
  next as step,
} from "./counter.js";
const count = step();
export async function report() { return [count, new Mark().constructor.name, typeof this]; }
""",
    "second.js": 'import { next } from "./counter.js";\nexport const count = next();',
}


def test_two_scripts_on_a_page_share_a_modules_state_and_keep_their_exports(browser):
    with browser.new_page() as page:
        found = page.evaluate(
            """async ([one, two]) => {
                const load = text => import(`data:text/javascript,${encodeURIComponent(text)}`);
                const { report } = await load(one);
                return [await report(), { ...(await load(two)) }];
            }""",
            [join_script(entry, FILES.get) for entry in ("first.js", "second.js")],
        )
    assert found == [[1, "Mark", "undefined"], {"count": 2}]
