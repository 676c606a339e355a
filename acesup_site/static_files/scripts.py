"""Joins an ES module with the modules that it imports, so that a page fetches one file.

Each module becomes a function that returns its exports. The results are kept by name in one
object for the whole page, so a module runs once even if two of the page's scripts contain it.

Only these forms are understood, each at the start of a line, and any other is an error:

    import "./other.js";
    import { name, other as alias } from "../app/other.js";
    export const name, export class Name, export [async] function name
    export {};

There is no `export let`, since an importer would keep its first value, and no top-level `await`.
"""

import posixpath
import re
from collections.abc import Callable
from typing import NamedTuple

_MODULES = "globalThis.acesupModules"
_STATEMENT = re.compile(r"^(?:import|export)\b.*", re.MULTILINE)
_IMPORT = re.compile(r'^import (?:\{([\w\s,$]*)\} from )?"(\.\.?/[^"]+)";$', re.MULTILINE)
_EXPORT = re.compile(
    r"^export (?:\{\};$|(?=(?:const|class|function|async function) ([\w$]+)))", re.MULTILINE
)
_COMMENT = re.compile(r"(?:^| )(?://.*|/\*(?s:.*?)\*/)", re.MULTILINE)
_NEEDS_ITS_OWN_URL = re.compile(r".*\bimport(?:\(|\.meta).*")
_AWAIT = re.compile(r".*\bawait\b.*")


class _Module(NamedTuple):
    #: The names that it takes from each other module.
    imports: dict[str, list[str]]
    exports: list[str]
    body: str


def join_script(entry: str, read: Callable[[str], str]) -> str:
    """The text of ``entry`` after all that it imports. A script that is no module is unchanged."""
    if not _STATEMENT.search(source := read(entry)):
        return source
    modules: dict[str, _Module] = {}

    def add(name: str, importers: list[str]) -> None:
        if name in importers:
            raise ValueError(f"These imports form a circle: {' > '.join([*importers, name])}")
        if name not in modules:
            module = _parse(name, read(name))
            for other, wanted in module.imports.items():
                add(other, [*importers, name])
                if missing := set(wanted) - set(modules[other].exports):
                    raise ValueError(f"{name} imports {min(missing)}, which {other} lacks.")
            modules[name] = module

    add(entry, [])
    parts = [f"{_MODULES} ??= {{}};\n"]
    for name, module in modules.items():
        body = f"{module.body}\nreturn {{ {', '.join(module.exports)} }};"
        parts.append(f"{_exports_of(name)} ??= (() => {{\n{body}\n}})();\n")
    # The entry's exports get other names here, or they would hide globals from every module.
    for name in modules[entry].exports:
        parts.append(f"const ${name} = {_exports_of(entry)}.{name};")
        parts.append(f"export {{ ${name} as {name} }};\n")
    return "\n".join(parts)


def _parse(name: str, source: str) -> _Module:
    imports: dict[str, list[str]] = {}

    def look_up(statement: re.Match[str]) -> str:
        names, path = statement.groups()
        other = posixpath.normpath(posixpath.join(posixpath.dirname(name), path))
        imports.setdefault(other, []).extend(re.findall(r"(?:^|,)\s*([\w$]+)", names or ""))
        if names is None:
            return ""
        bindings = re.sub(r"\s+as\s+", ": ", names)
        return f"const {{{bindings}}} = {_exports_of(other)};"

    body = _EXPORT.sub("", _IMPORT.sub(look_up, source))
    if unknown := _first_unsupported_line(body):
        raise ValueError(f"{name} can't be joined, because of this line: {unknown[0].strip()}")
    return _Module(imports, [export for export in _EXPORT.findall(source) if export], body)


def _first_unsupported_line(body: str) -> re.Match[str] | None:
    code = _COMMENT.sub("", body)
    # In formatted code, only a top-level statement starts at the margin.
    for statement in re.split(r"\n(?=\w)", code):
        if (line := _AWAIT.search(statement)) and "async" not in statement[: line.end()]:
            return line
    return _STATEMENT.search(code) or _NEEDS_ITS_OWN_URL.search(code)


def _exports_of(name: str) -> str:
    return f'{_MODULES}["{name}"]'
