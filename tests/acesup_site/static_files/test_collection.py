"""When files are collected, where, and what an upgrade does to their URLs."""

import os
import stat
import subprocess
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import httpx
import pytest
from django.contrib.staticfiles.storage import ManifestStaticFilesStorage
from django.template.loader import render_to_string

from acesup_site.static_files import collection, static_application
from acesup_site.static_files.building import build, read_sources
from acesup_site.static_files.collection import VERSIONS_KEPT, current_collection, ensure_collection
from tests.support.processes import ACESUP, environment

SOURCES = {
    "app/page.js": b'import { size } from "./part.js";\n',
    "app/part.js": b"export const size = 1;\n",
    "app/page.css": b'@import "part.css";\n',
    "app/part.css": b'p { background: url("dot.svg"); }\n',
    "app/dot.svg": b"<svg/>",
}


def edited(name, sources=SOURCES, lines=1):
    return sources | {name: sources[name] + b"\n" * lines}


def url(folder, name):
    return ManifestStaticFilesStorage(location=folder).url(name)


def get(folder, path):
    transport = httpx.WSGITransport(static_application(folder))
    return httpx.Client(transport=transport).get(f"http://localhost{path}")


@pytest.mark.parametrize(
    ("source", "changed"),
    [
        ("app/page.js", ["app/page.js"]),
        ("app/part.js", ["app/page.js"]),
        ("app/part.css", ["app/page.css"]),
        ("app/dot.svg", ["app/page.css"]),
    ],
)
def test_an_edit_changes_the_url_of_what_contains_it_and_no_other(tmp_path, source, changed):
    old, new = ensure_collection(SOURCES, tmp_path), ensure_collection(edited(source), tmp_path)
    entries = ["app/page.js", "app/page.css"]
    assert [name for name in entries if url(old, name) != url(new, name)] == changed


def test_after_an_upgrade_a_page_names_the_new_script(tmp_path, settings):
    before = set(render_to_string("play/prefetch.html").splitlines())
    ours = {name: text for name, text in read_sources().items() if not name.startswith("admin/")}
    upgraded = ensure_collection(edited("play/outbox.js", ours), tmp_path)
    backend = "django.contrib.staticfiles.storage.ManifestStaticFilesStorage"
    settings.STORAGES = {"staticfiles": {"BACKEND": backend, "OPTIONS": {"location": upgraded}}}
    after = set(render_to_string("play/prefetch.html").splitlines())
    assert after - before == {
        f'<link rel="modulepreload" href="{url(upgraded, "pages/table.js")}">'
    }


def test_old_and_new_servers_send_each_others_hashed_files(tmp_path):
    old = ensure_collection(SOURCES, tmp_path)
    assert get(old, "/static/app/page.0123456789ab.js").status_code == 404
    new = ensure_collection(SOURCES | {"app/part.js": b"export const size = 2;\n"}, tmp_path)
    assert "size = 2" in get(old, url(new, "app/page.js")).text
    assert "size = 1" in get(new, url(old, "app/page.js")).text
    assert "size = 1" in get(old, "/static/app/page.js").text


def test_the_same_sources_are_not_built_again(tmp_path, monkeypatch):
    folder = ensure_collection(SOURCES, tmp_path)
    monkeypatch.setattr(collection, "build", None)
    assert ensure_collection(SOURCES, tmp_path) == folder


def test_a_folder_with_an_emptied_file_is_built_again(tmp_path):
    folder = ensure_collection(SOURCES, tmp_path)
    (folder / "app/dot.svg").write_text("")
    assert (ensure_collection(SOURCES, tmp_path) / "app/dot.svg").read_text() == "<svg/>"


def test_servers_that_start_together_end_with_one_folder(tmp_path, monkeypatch):
    all_building = Barrier(3, timeout=60)
    monkeypatch.setattr(collection, "build", lambda *args: (all_building.wait(), build(*args)))
    with ThreadPoolExecutor(3) as pool:
        folders = list(pool.map(ensure_collection, [SOURCES] * 3, [tmp_path] * 3))
    assert folders == list(tmp_path.iterdir()) * 3


def test_only_old_versions_and_abandoned_drafts_are_pruned(tmp_path):
    for name in (".draft-abandoned", ".draft-busy", "photos"):
        (tmp_path / name).mkdir()
    os.utime(tmp_path / ".draft-abandoned", (0, 0))
    versions = []
    for number in range(VERSIONS_KEPT + 1):
        versions.append(ensure_collection(edited("app/dot.svg", lines=number), tmp_path))
        os.utime(versions[-1], (number, number))
    assert set(tmp_path.iterdir()) == {*versions[1:], tmp_path / ".draft-busy", tmp_path / "photos"}


@pytest.mark.parametrize("missing", ["app/part.js", "app/part.css", "app/dot.svg"])
def test_a_missing_file_is_named_and_leaves_nothing_behind(tmp_path, missing):
    with pytest.raises(ValueError, match=missing):
        ensure_collection({name: SOURCES[name] for name in SOURCES.keys() - {missing}}, tmp_path)
    assert list(tmp_path.iterdir()) == []


def test_a_data_folder_that_is_made_for_them_is_private(tmp_path):
    folder = ensure_collection(SOURCES, tmp_path / "data" / "static")
    assert {stat.S_IMODE(each.stat().st_mode) for each in folder.parents[:2]} == {0o700}


def test_without_a_usable_data_folder_a_private_temporary_one_serves(
    tmp_path, settings, monkeypatch
):
    (tmp_path / "file").touch()
    settings.STATIC_COLLECTIONS = tmp_path / "file" / "static"
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    monkeypatch.setattr(collection, "read_sources", lambda: SOURCES)
    folder = current_collection.__wrapped__()
    assert (folder.parents[1], stat.S_IMODE(folder.parent.stat().st_mode)) == (tmp_path, 0o700)
    assert get(folder, url(folder, "app/dot.svg")).text == "<svg/>"


def test_a_command_collects_nothing(tmp_path):
    subprocess.run([*ACESUP, "check"], env=environment(tmp_path, DATABASE_URL=""), check=True)
    assert sorted(file.name for file in tmp_path.iterdir() if file.is_dir()) == []
