"""Reminders by Web Push: of the day's hole, and of a tee time that is about to start."""
