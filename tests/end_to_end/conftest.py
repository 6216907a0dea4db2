from tests.end_to_end.real_app import start

__all__ = ["start"]
