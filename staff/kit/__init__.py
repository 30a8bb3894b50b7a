"""What every page of the admin is built from.

Django's add, change and delete forms write straight to the tables, skipping our locks and counts.
So each object has a read-only page here, and each change is an action: a form that asks for
confirmation, calls one function of the app concerned, and is recorded in the history.
"""
