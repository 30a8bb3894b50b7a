"""The plain search that the solver is measured and tested against: every state, one at a time."""

from golf.engine import Position


def exhaustive_best(position: Position) -> int:
    accepts = position.rules.accepts
    columns = [[card[0] for card in column] for column in position.columns]
    stock = [card[0] for card in position.stock]
    start = (tuple(map(len, columns)), 0, position.waste[0])
    seen, waiting = {start}, [start]
    best = position.strokes
    while waiting:
        heights, turned, waste = waiting.pop()
        if_cleared_now = turned - len(stock)
        best = min(best, sum(heights) or if_cleared_now)
        if if_cleared_now >= best:
            continue
        following = [(heights, turned + 1, stock[turned])] if turned < len(stock) else []
        for index, height in enumerate(heights):
            if height and (rank := columns[index][height - 1]) in accepts[waste]:
                lowered = (*heights[:index], height - 1, *heights[index + 1 :])
                following.append((lowered, turned, rank))
        for state in following:
            if state not in seen:
                seen.add(state)
                waiting.append(state)
    return best
