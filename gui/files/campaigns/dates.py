"""When a file was written, in words."""

from datetime import datetime, timedelta


def when(moment: datetime) -> str:
    today = datetime.now().date()
    near = {today: "Today", today - timedelta(days=1): "Yesterday"}
    return f"{near[moment.date()]}, {moment:%H:%M}" if moment.date() in near else dated(moment)


def dated(moment: datetime) -> str:
    return f"{moment.day} {moment:%b %Y, %H:%M}"
