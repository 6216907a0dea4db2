"""A figure is a dict of `name`, `value`, `target` and `met`. Without a target, both are None."""

import re
from pathlib import Path


def at_least(name, value, target):
    return {"name": name, "value": round(value, 2), "target": target, "met": value >= target}


def at_most(name, value, target=None):
    met = None if target is None else value <= target
    return {"name": name, "value": round(value, 2), "target": target, "met": met}


def peak_megabytes():
    """Of this process alone: `getrusage` would count the process that started it."""
    return int(re.search(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[1]) / 1024
