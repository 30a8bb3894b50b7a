from daily.admin import holes

__all__ = ["holes"]
