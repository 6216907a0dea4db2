from tests.end_to_end.real_app import night, start

__all__ = ["night", "start"]
