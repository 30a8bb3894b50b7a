"""The front: an event loop between the network and Django.

It does all the waiting: for a request's body, for a free thread, for a slow reader and for a
stream's next event. Django runs behind it on fixed pools of threads, and sees only whole requests.
"""
