from django import template

register = template.Library()


@register.filter
def clock(time_ms: int) -> str:
    """A result's time, like 2:07.4 or 1:02:07.4."""
    minutes, tenths = divmod(time_ms // 100, 600)
    hours, minutes = divmod(minutes, 60)
    start = f"{hours}:{minutes:02}" if hours else str(minutes)
    return f"{start}:{tenths // 10:02}.{tenths % 10}"
