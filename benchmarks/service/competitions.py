"""A page of the standings of a full club's longest league, alone and among many other players."""

from collections import defaultdict

import psycopg
from redis import Redis

from benchmarks.service import report
from benchmarks.service.client import Call, send_all
from benchmarks.service.stack import Stack
from tests.support.server import Server

DAYS, ROUNDS, BATCH = 92, 6, 20
W, PAGE, COLD = "W", "a page", "a page with nothing cached"

# It is the league's last day, and everyone has played every Medal.
SEED = f"""
import random
from datetime import timedelta
from rest_framework.authtoken.models import Token as StockToken
from accounts.tokens import issue_token
from golf import calendar, engine

day, today, dice = timedelta(days=1), calendar.today(), random.Random(0)
first, deal = today - {DAYS - 1} * day, engine.Deal.shuffled()
before = calendar.start_of(first - day)
names = [f"member{{number}}" for number in range(size)]
players = Player.objects.bulk_create(Player(username=n, name_key=n, name_shape=n) for n in names)
club = Club.objects.create(name="Club", invite_code="code")
Membership.objects.bulk_create(Membership(club=club, player=player) for player in players)
league = club.competitions.create(
    name="League", format="league", first_day=first, last_day=today, days={DAYS}, best_days=60,
    created_at=before,
)
Entrant.objects.bulk_create(
    Entrant(competition=league, player=player, entered_at=before) for player in players
)
for date in (first + number * day for number in range({DAYS})):
    opens, closes = calendar.start_of(date), calendar.start_of(date + day)
    hole = Hole.objects.create(
        mode="medal", date=date, number=1, deal=deal, best_score=0,
        opens_at=opens, closes_at=closes, final_at=closes + day / 24,
    )
    Game.objects.bulk_create(
        Game(
            player=player, mode="medal", rules="standard", deal=deal, hole=hole, date=date,
            ranked_on=date, started_at=opens, finished_at=opens, score=dice.randint(0, 15),
        )
        for player in players
    )
StockToken.objects.create(key="stock", user=players[0])
print(league.pk, issue_token(players[-1]))
"""

# Each of the others is a copy of a member, with a copy of one of their Medals. Half are today's.
OTHERS = f"""
SET session_replication_role = replica;
SET synchronous_commit = off;
CREATE TEMP TABLE one_player AS SELECT * FROM accounts_player LIMIT 1;
CREATE TEMP TABLE their_games AS SELECT game, row_number() OVER (ORDER BY date DESC) - 1 AS ago
FROM golf_game game WHERE player_id = (SELECT id FROM one_player);
CREATE TEMP TABLE others AS
SELECT n, lpad(to_hex(n), 32, '0') AS id, n %% 2 * (n / 2 %% {DAYS}) AS ago
FROM generate_series(1, %(others)s) AS n;
INSERT INTO accounts_player SELECT copy.* FROM accounts_player model, others, jsonb_populate_record(
    model,
    jsonb_build_object('id', others.id, 'username', n, 'name_key', n, 'name_shape', n)
) AS copy WHERE model.id = (SELECT id FROM one_player);
INSERT INTO golf_game SELECT copy.* FROM others JOIN their_games USING (ago), jsonb_populate_record(
    game, jsonb_build_object('id', others.id, 'player_id', others.id)
) AS copy;
"""


class League:
    def __init__(self, stack: Stack, server: Server, members: int, others: int) -> None:
        self.stack, self.server = stack, server
        league, token = server.shell(f"size = {members}{SEED}").split()
        self.page = Call("GET", f"/competitions/{league}/standings", token)
        url = server.environment["DATABASE_URL"]
        with psycopg.connect(url, autocommit=True, cursor_factory=psycopg.ClientCursor) as database:
            database.execute(OTHERS, {"others": others})
            database.execute("VACUUM ANALYZE")
            database.execute("CHECKPOINT")
        self.cpu_ms: dict[str, float] = defaultdict(float)
        [answer] = send_all(server.port, [self.page], 200)
        if len(answer.json["me"]["by_day"]) != DAYS:
            raise RuntimeError("The league's games are not all counted.")

    def round(self) -> None:
        write = Call("POST", "/write", None, {"score": 1}, (("Authorization", "Token stock"),))
        self.run(W, [write] * 5 * BATCH, 201)
        Redis.from_url(self.stack.redis.url).flushall()
        self.run(COLD, [self.page], 200)
        self.run(PAGE, [self.page] * BATCH, 200)

    def run(self, name: str, calls: list[Call], status: int) -> None:
        before = self.stack.cpu_seconds(self.server)
        send_all(self.server.port, calls, status, clients=1)
        seconds = self.stack.cpu_seconds(self.server) - before
        self.cpu_ms[name] += 1000 * seconds / len(calls) / ROUNDS


def measure(stack: Stack, members: int, others: int) -> None:
    with stack.server() as small_server, stack.server() as large_server:
        alone = League(stack, small_server, members, 0)
        among = League(stack, large_server, members, others)
        for number in range(ROUNDS + 1):
            for league in (alone, among):
                league.round()
                if number == 0:  # A warm-up.
                    league.cpu_ms.clear()
    for name, cpu_ms in among.cpu_ms.items():
        report.console.print(f"{name}: {cpu_ms:.1f} ms of CPU, and {alone.cpu_ms[name]:.1f} alone")
    for name in (PAGE, COLD):
        report.at_most(name, among.cpu_ms[name] / among.cpu_ms[W], 12, " W")
        ratio = among.cpu_ms[name] / alone.cpu_ms[name]
        report.at_most(f"{name}, among {others:,} against alone", ratio, 1.2, " times")
