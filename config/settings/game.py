"""The game."""

from config import environment as env

GOLF_TIME_ZONE = env.time_zone()
GOLF_POOL_SIZE = env.number("GOLF_POOL_SIZE", 100, least=0)
GOLF_DAYS_AHEAD = env.number("GOLF_DAYS_AHEAD", 14, least=1)
GOLF_PUZZLES_AHEAD = env.number("GOLF_PUZZLES_AHEAD", 30, least=0)
GOLF_SOLVERS = env.number("GOLF_SOLVERS", 1, least=1)
SOLVER_PATIENCE_SECONDS = 20
