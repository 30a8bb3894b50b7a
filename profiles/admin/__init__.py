from profiles.admin import groups, history, players

__all__ = ["groups", "history", "players"]
