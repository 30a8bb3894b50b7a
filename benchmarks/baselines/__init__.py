"""The service with two more routes, against which its own are measured."""
