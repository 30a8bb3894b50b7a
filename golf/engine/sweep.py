"""What it is worth to turn the stock in some states of the columns, by three models of the stock.

Each function returns the values of a region's wanted states, in order. The loops are in
`sweep_code.py`, which Wasmtime compiles for this processor on first use, so installing needs no
compiler. They use integers alone. A state's value is therefore the same on any machine, and the
same in whichever region it was worked out. A clear counts as `clear_worth` strokes better than its
score.
"""

import struct
from collections import Counter
from collections.abc import Sequence
from enum import IntEnum
from functools import cache
from itertools import combinations
from math import prod
from typing import TypeVar

import numpy as np
import wasmtime
from numpy.typing import NDArray

from golf.engine.cards import RANKS
from golf.engine.deal import COLUMNS, Columns
from golf.engine.region import Region
from golf.engine.rules import RuleSet
from golf.engine.sweep_code import WAT

#: Means are in hundredths of a stroke.
STROKE = 100
#: How many orders of the stock are solved at once.
ORDERS = 32

Value = TypeVar("Value", np.int8, np.int16)

# These are as `sweep_code.py` describes them.
_CERTAIN = 65_536
_ACCEPTORS, _LAST_STAGES, _OWN_ROW = 256, 286, 512
_ROW_ALIGNMENT = 32
_PAGE = 65_536


class _Model(IntEnum):
    FRESH_DRAWS = 0
    EXACT_DRAWS = 1
    KNOWN_ORDERS = 2


def exact_draws(region: Region, unseen: str, clear_worth: int = 0) -> NDArray[np.int16]:
    """The true mean of the best play. It follows every set that the stock can come down to."""
    sizes = range(len(unseen) + 1)
    sets = ["".join(cards) for size in sizes for cards in dict.fromkeys(combinations(unseen, size))]
    stages = {cards: at for at, cards in enumerate(sets)}
    draws = [
        (
            4 * RANKS.index(rank),
            2 * stages[cards.replace(rank, "", 1)],
            _CERTAIN * count // len(cards),
            rank == cards[-1],
        )
        for cards in sets
        for rank, count in Counter(cards).items()
    ]
    turns = np.array(list(map(len, sets)), np.int16)
    cleared = -STROKE * (turns + clear_worth)
    return _sweep(region, _Model.EXACT_DRAWS, np.array(draws, np.int32), turns, cleared)


def fresh_draws(region: Region, unseen: str, bonus: int, clear_worth: int = 0) -> NDArray[np.int16]:
    """The mean if each turn drew from all the unseen cards, and gained `bonus` percent more."""
    counts = np.array([unseen.count(rank) for rank in RANKS], np.int32)
    weights = counts * _CERTAIN * (100 + bonus) // (100 * len(unseen))
    turns = np.arange(len(unseen) + 1, dtype=np.int16)
    return _sweep(region, _Model.FRESH_DRAWS, weights, turns, -STROKE * (turns + clear_worth))


def known_orders(region: Region, orders: Sequence[str], clear_worth: int = 0) -> NDArray[np.int8]:
    """The best strokes for someone who knows the order: for each state, a value for each order."""
    size = len(orders[0])
    masks = np.full((len(RANKS), size, ORDERS), 127, np.int8)
    for at, order in enumerate(orders):
        masks[list(map(RANKS.index, reversed(order))), range(size), at] = -128
    turns = np.arange(size + 1, dtype=np.int16)
    cleared = np.repeat(-turns[:, None] - clear_worth, ORDERS, axis=1).astype(np.int8)
    return _sweep(region, _Model.KNOWN_ORDERS, masks, turns, cleared)[:, : len(orders)]


def _sweep(
    region: Region,
    model: _Model,
    stock: NDArray[np.integer],
    turns: NDArray[np.int16],
    cleared: NDArray[Value],
) -> NDArray[Value]:
    """For each stage, `turns` has the size of the stock and `cleared` the value of a clear."""
    stage_bytes = cleared[0].nbytes
    last_stages = (np.bincount(turns).cumsum() - 1) * stage_bytes
    row_bytes = _aligned(cleared[:-1].nbytes or 1)
    stock_at = _OWN_ROW + row_bytes + _ROW_ALIGNMENT
    spare_rows = stock_at + _aligned(stock.nbytes)
    rings = spare_rows + len(RANKS) * row_bytes
    records, states_at = _column_records(region.columns, row_bytes, rings)
    results_at = states_at + region.turns_left.size
    end = results_at + int(region.wanted.sum()) * stage_bytes
    settings: list[int] = [model.value, stock_at, int(turns[-1]), row_bytes, spare_rows, STROKE]

    engine, module = _compiled()
    # Each sweep has a memory of its own, so threads share nothing and it is given back at once.
    with wasmtime.Store(engine) as store:
        pages = wasmtime.Limits(end // _PAGE + 1, None)
        memory = wasmtime.Memory(store, wasmtime.MemoryType(pages))
        for address, data in (
            (0, records),
            (_ACCEPTORS, _acceptors(region.rules)),
            (_LAST_STAGES, last_stages.astype(np.uint16).tobytes()),
            (_OWN_ROW, cleared.tobytes()),
            (stock_at, stock.tobytes()),
            (states_at, region.turns_left.tobytes()),
        ):
            if data:
                memory.write(store, data, address)
        constant = wasmtime.GlobalType(wasmtime.ValType.i32(), mutable=False)
        constants: list[wasmtime.Global] = [wasmtime.Global(store, constant, n) for n in settings]
        sweep = wasmtime.Instance(store, module, [memory, *constants]).exports(store)["sweep"]
        assert isinstance(sweep, wasmtime.Func)
        sweep(store, states_at, results_at, stage_bytes)
        results = memory.read(store, results_at, end)
    return np.frombuffer(results, cleared.dtype).reshape(-1, *cleared.shape[1:])


def _column_records(columns: Columns, row_bytes: int, start: int) -> tuple[bytes, int]:
    """The records, with their rings laid out from `start`, and the address after the last ring."""
    records = b""
    for at, column in enumerate((*columns, *[()] * (COLUMNS - len(columns)))):
        stride = prod(len(later) + 1 for later in columns[at + 1 :]) if column else 1
        end = start + (stride + 1) * row_bytes
        ranks = bytes(RANKS.index(card[0]) for card in column)
        records += struct.pack("<6i8s", 0, len(column), start, end, start, start + row_bytes, ranks)
        start = end
    return records, start


def _acceptors(rules: RuleSet) -> bytes:
    wastes = (
        bytes(at for at, waste in enumerate(RANKS) if rank in rules.accepts[waste])
        for rank in RANKS
    )
    return b"".join(each.ljust(2, b"\xff") for each in wastes)


def _aligned(size: int) -> int:
    return size + -size % _ROW_ALIGNMENT


@cache
def _compiled() -> tuple[wasmtime.Engine, wasmtime.Module]:
    config = wasmtime.Config()
    config.parallel_compilation = False  # It would leave a thread a core.
    engine = wasmtime.Engine(config)
    return engine, wasmtime.Module(engine, WAT)
