# The whole service on PostgreSQL and Redis. docs/operators/deploying.md says how to run it.

# Docker's default keeps every line, until the disk that the database shares is full.
x-logging: &logging
  driver: local
  options:
    max-size: 20m
    max-file: "5"

x-golf: &golf
  build: .
  env_file: .env
  environment:
    DATABASE_URL: ${DATABASE_URL:-postgres://golf@postgres:5432/golf}
    PGPASSWORD: ${POSTGRES_PASSWORD:?copy .env.example to .env and set it}
    REDIS_URL: ${REDIS_URL:-redis://redis:6379/0}
  volumes:
    - data:/data # The generated secret key, which every process must share.
  logging: *logging
  init: true
  restart: unless-stopped
  # Longer than the 10 seconds that requests in flight are given.
  stop_grace_period: 15s
  depends_on:
    migrate:
      condition: service_completed_successfully
    redis:
      condition: service_started # Play does not wait for Redis.

# Each of these checks starts Django, so they are seldom made.
x-celery-check: &celery-check
  interval: 60s
  timeout: 30s
  start_period: 30s

services:
  migrate:
    <<: *golf
    command: golf manage migrate --no-input
    restart: "no"
    depends_on:
      postgres:
        condition: service_healthy

  web:
    <<: *golf
    command: golf web --host 0.0.0.0 --port 8000 --workers ${WEB_WORKERS:-2}
    ports:
      - ${WEB_ADDRESS:-127.0.0.1:8000}:8000
    healthcheck:
      test: python -c "import urllib.request as web; web.urlopen('http://127.0.0.1:8000/readyz')"
      interval: 10s
      timeout: 10s
      start_period: 30s

  worker:
    <<: *golf
    command: golf worker
    healthcheck:
      <<: *celery-check
      test: celery --app config.celery inspect ping --timeout 10 --destination celery@$$(hostname)

  beat:
    <<: *golf
    command: golf beat
    healthcheck:
      <<: *celery-check
      test: celery --app config.celery inspect ping --timeout 10 --destination celerybeat@$$(hostname)

  postgres:
    image: postgres:15
    logging: *logging
    environment:
      POSTGRES_USER: golf
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?copy .env.example to .env and set it}
    volumes:
      - postgres:/var/lib/postgresql/data
    restart: unless-stopped
    healthcheck:
      # Over TCP, since the server that sets up a new volume listens only on its socket.
      test: pg_isready --host 127.0.0.1 --port 5432 --username golf
      interval: 5s
      start_period: 60s

  redis:
    image: redis:7
    logging: *logging
    # It holds nothing that matters, so it has no volume. When full, it drops cached hints.
    command: redis-server --save "" --maxmemory 128mb --maxmemory-policy volatile-lru
    restart: unless-stopped
    healthcheck:
      test: redis-cli -p 6379 ping
      interval: 10s

volumes:
  data:
  postgres:
