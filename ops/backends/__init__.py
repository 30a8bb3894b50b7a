"""Django's two database backends, each with what this service needs of it in production."""
