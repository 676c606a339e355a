"""A finger and a mouse with the same few motions, as real input events."""


def middle(target):
    """Where the target rests, once it has stopped moving."""
    target.evaluate("it => Promise.allSettled(it.getAnimations().map(each => each.finished))")
    box = target.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


class _Pointer:
    def carry(self, source, target):
        """Drag, without letting go."""
        (x, y), (to_x, to_y) = middle(source), middle(target)
        self.down(x, y)
        for step in range(1, 6):
            self.move(x + (to_x - x) * step / 5, y + (to_y - y) * step / 5)

    def drag(self, source, target):
        self.carry(source, target)
        self.up()


class Mouse(_Pointer):
    def __init__(self, page):
        self._page = page

    def down(self, x, y):
        self.move(x, y)
        self._page.mouse.down()

    def move(self, x, y):
        self._page.mouse.move(x, y)

    def up(self):
        self._page.mouse.up()

    def cancel(self):
        self._page.keyboard.press("Escape")
        self.up()

    def tap_twice(self, target):
        self._page.mouse.dblclick(*middle(target))


class Finger(_Pointer):
    def __init__(self, page):
        self._page = page
        self._session = page.context.new_cdp_session(page)

    def down(self, x, y):
        self._touch("touchStart", [(x, y)])

    def move(self, x, y):
        self._touch("touchMove", [(x, y)])

    def up(self):
        self._touch("touchEnd")

    def cancel(self):
        self._touch("touchCancel")

    def tap_twice(self, target):
        self.tap_at_intervals([middle(target)] * 2, 0.08)

    def tap_at_intervals(self, points, seconds):
        """The events carry their own times, so a slow machine can't change their meaning."""
        now = self._page.evaluate("Date.now()") / 1000 - seconds * len(points)
        for index, point in enumerate(points):
            self._touch("touchStart", [point], timestamp=now + seconds * index)
            self._touch("touchEnd", timestamp=now + seconds * index + 0.02)

    def _touch(self, kind, points=(), **extra):
        touches = [{"x": x, "y": y} for x, y in points]
        event = {"type": kind, "touchPoints": touches, **extra}
        self._session.send("Input.dispatchTouchEvent", event)
