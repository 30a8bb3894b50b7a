"""A league and two knock-outs, kept as events happen. It shares no code with the service."""

DRAWS = {
    2: [1, 2],
    4: [1, 4, 2, 3],
    8: [1, 8, 4, 5, 2, 7, 3, 6],
    16: [1, 16, 8, 9, 4, 13, 5, 12, 2, 15, 7, 10, 3, 14, 6, 11],
}


class Ledger:
    """What is true of the whole club."""

    def __init__(self, names):
        self.members, self.banned, self.handicaps = set(names), set(), {}
        self.points, self.voided_scores, self.voided_days = {}, set(), set()

    def earned(self, name, day):
        is_void = (name, day) in self.voided_scores or day in self.voided_days
        return 0 if is_void else self.points.get((name, day), 0)


class Entries:
    def __init__(self, ledger, first_day):
        self.ledger, self.first_day, self.over = ledger, first_day, False
        self.counting = {}
        """For each entrant, in the order of entry: the days that they have played since."""
        self.barred = set()

    def enter(self, name):
        """The status that the service should answer."""
        if name in self.counting:
            return 200
        if name in self.barred:
            return 403
        if not self.takes_entries:
            return 409
        self.counting[name] = set()
        return 201

    def played(self, name, day):
        self.counting.get(name, set()).add(day)

    def put_out(self, name):
        self.counting.pop(name, None)

    def left_club(self, name):
        if not self.over:
            self.put_out(name)

    def was_banned(self, name):
        pass

    def card(self, name, days):
        return [self.ledger.earned(name, day) * (day in self.counting[name]) for day in days]

    @property
    def present(self):
        return [name for name in self.counting if name not in self.ledger.banned]


class League(Entries):
    def __init__(self, ledger, first_day, days, best_days):
        super().__init__(ledger, first_day)
        self.days, self.best_days = range(first_day, first_day + days), best_days
        self.takes_entries = True

    def day_begins(self, day):
        self.over = day > self.days[-1]
        self.takes_entries = not self.over

    def table(self):
        def worth(name):
            card = self.card(name, self.days)
            return [sum(sorted(card, reverse=True)[: self.best_days]), *reversed(card)]

        rows = [
            (1 + sum(worth(other) > worth(name) for other in self.present), name, worth(name)[0])
            for name in self.present
        ]
        return sorted(rows, key=lambda row: row[0])

    def winners(self):
        return [name for rank, name, score in self.table() if self.over and rank == 1 and score]


class Knockout(Entries):
    def __init__(self, ledger, first_day, days, league=None, top=None):
        super().__init__(ledger, first_day)
        self.days, self.league, self.top = days, league, top
        self.takes_entries, self.cancelled = not league, False
        self.seeds, self.places, self.decided, self.reached = [], [], [], {}

    def was_banned(self, name):
        if self.seeds and not self.over:
            self.put_out(name)

    def day_begins(self, day):
        if day == self.first_day:
            self.draw()
        elif len(self.places) > 1 and (day - self.first_day) % self.days == 0:
            self.decide(range(day - self.days, day))

    def draw(self):
        self.takes_entries, handicaps = False, self.ledger.handicaps
        if self.league:
            leaders = [name for _, name, _ in self.league.table() if name in self.ledger.members]
            seeds = leaders[: self.top]
        else:
            seeds = sorted(self.present, key=lambda name: handicaps.get(name, 1000))
        self.cancelled = len(seeds) < 2
        if not self.cancelled:
            self.seeds, self.counting = seeds, {name: set() for name in seeds}
            draw = DRAWS[min(size for size in DRAWS if size >= len(seeds))]
            self.places = [seeds[seed - 1] if seed <= len(seeds) else None for seed in draw]
            self.reached = dict.fromkeys(seeds, 0)

    def decide(self, days):
        def worth(name):
            card = self.card(name, days)
            return [sum(card), *reversed(card), -self.seeds.index(name)]

        through = []
        while self.places:
            pair, self.places = self.places[:2], self.places[2:]
            through.append(max((n for n in pair if n in self.present), key=worth, default=None))
        self.places, self.over = through, len(through) == 1
        self.decided.append([name and self.seeds.index(name) + 1 for name in through])
        for name in filter(None, through):
            self.reached[name] += 1

    def winners(self):
        if not self.over:
            return []
        furthest = max((self.reached[name] for name in self.present), default=None)
        return [name for name in self.present if self.reached[name] == furthest]
