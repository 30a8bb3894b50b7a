from leaderboards.admin import attempts, clubs, entries

__all__ = ["attempts", "clubs", "entries"]
