"""A request that reaches the server, whose answer never reaches the browser."""


def lose_next_answer(golfer, method, path):
    golfer.tolerate("ERR_CONNECTION_RESET")
    lost = []

    def lose(route):
        if lost or route.request.method != method:
            return route.fallback()
        lost.append(route.fetch())
        return route.abort("connectionreset")

    golfer.intercept(f"**/api/v1{path}", lose)
