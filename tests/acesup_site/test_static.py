import zlib

from channels.testing import HttpCommunicator
from django.contrib.staticfiles import finders

from acesup_site.asgi import application

LARGE = "admin/js/vendor/jquery/jquery.js"


async def get(path, **headers):
    sent = [(name.replace("_", "-").encode(), value) for name, value in headers.items()]
    asking = HttpCommunicator(application, "GET", path, headers=[(b"host", b"localhost"), *sent])
    reply = await asking.get_response(30)
    await asking.wait(30)
    return reply["status"], dict(reply["headers"]), reply["body"]


async def test_a_large_file_is_one_gzip_stream_and_is_not_sent_twice():
    _, _, plain = await get(f"/static/{LARGE}")
    with open(finders.find(LARGE), "rb") as file:  # noqa: PTH123
        assert plain == file.read()
    _, headers, packed = await get(f"/static/{LARGE}", accept_encoding=b"gzip, br")
    # Like a browser, this reads only the first stream.
    assert zlib.decompressobj(wbits=31).decompress(packed) == plain
    assert headers[b"content-type"].startswith(b"text/javascript")
    assert (await get(f"/static/{LARGE}", if_none_match=headers[b"etag"]))[::2] == (304, b"")


async def test_nothing_else_is_served_as_a_file(transactional_db):
    for path in ("/static/../settings.py", "/static/site/", "/static/play/messages.d.ts"):
        assert (await get(path))[0] == 404
