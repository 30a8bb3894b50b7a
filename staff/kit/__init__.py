"""What every page of the admin is built from.

Django's add, change and delete forms write straight to the tables, past the locks and the counts.
So here a thing has a page that only shows it, and each change is an action: a form that confirms,
calls one named function and is written to the history.
"""
