"""A figure is a dict of `name`, `value`, `target` and `met`. Without a target, both are None."""


def at_least(name, value, target):
    return {"name": name, "value": round(value, 2), "target": target, "met": value >= target}


def at_most(name, value, target=None):
    met = None if target is None else value <= target
    return {"name": name, "value": round(value, 2), "target": target, "met": met}
