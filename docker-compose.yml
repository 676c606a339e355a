# `docker compose up` serves the site on port 80, or with TLS if ACESUP_DOMAIN is set.
# deploy/own-proxy.yml puts it behind a proxy of the host's. docs/production.md has the rest.

name: acesup

x-role: &role
  build: .
  init: true
  read_only: true
  cap_drop: [ALL]
  restart: unless-stopped
  networks: [back]
  volumes:
    - secrets:/secrets:ro
    # It holds only static files. Sharing them lets old and new servers send each other's.
    - static:/data
    - /tmp
  logging: &logging
    driver: local
  environment:
    DATABASE_URL: postgres://acesup@postgres:5432/acesup
    REDIS_URL: redis://redis:6379/0
    ACESUP_SECRET_KEY_FILE: /secrets/secret_key
    ACESUP_DATABASE_PASSWORD_FILE: /secrets/database_password
    ACESUP_METRICS_TOKEN_FILE: /secrets/metrics_token
    ACESUP_PROXIES: "1"
    ACESUP_LOG_LEVEL: ${ACESUP_LOG_LEVEL:-info}
    ACESUP_DOMAIN: ${ACESUP_DOMAIN:-}
    ACESUP_PATH_PREFIX: ${ACESUP_PATH_PREFIX:-}
    ACESUP_MEMBERS_ONLY: ${ACESUP_MEMBERS_ONLY:-}
    ACESUP_ALLOWED_HOSTS: ${ACESUP_ALLOWED_HOSTS:-}
    ACESUP_TIME_ZONE: ${ACESUP_TIME_ZONE:-}
    ACESUP_SESSION_COOKIE: ${ACESUP_SESSION_COOKIE:-}
    ACESUP_GUESTS_AN_HOUR: ${ACESUP_GUESTS_AN_HOUR:-}
    ACESUP_PRACTICE_GAMES_AN_HOUR: ${ACESUP_PRACTICE_GAMES_AN_HOUR:-}
    ACESUP_SOCKETS_AN_ADDRESS: ${ACESUP_SOCKETS_AN_ADDRESS:-}
    ACESUP_HOLD_UNDER_MS: ${ACESUP_HOLD_UNDER_MS:-}
    ACESUP_KEEP_PRACTICE_DAYS: ${ACESUP_KEEP_PRACTICE_DAYS:-}
    ACESUP_EMAIL_URL: ${ACESUP_EMAIL_URL:-}
    ACESUP_EMAIL_FROM: ${ACESUP_EMAIL_FROM:-}
  depends_on:
    migrate: {condition: service_completed_successfully}
    redis: {condition: service_healthy}

services:
  proxy:
    # Before 2.11.2, Caddy fails a POST that it first offers to a server that has gone.
    image: caddy:2.11-alpine
    command: [caddy, run, --adapter, caddyfile, --config, /etc/caddy/Caddyfile]
    restart: unless-stopped
    networks: [front]
    ports:
      - ${ACESUP_HTTP_PORT:-80}:80
      - ${ACESUP_HTTPS_PORT:-443}:443
    environment:
      SITE_ADDRESS: ${ACESUP_DOMAIN:-http://}
    volumes:
      - ./deploy:/etc/caddy:ro
      - certificates:/data
    logging: *logging
    healthcheck:
      test: [CMD, wget, --quiet, --spider, "http://127.0.0.1:2020/"]
    depends_on:
      web: {condition: service_healthy}

  web:
    <<: *role
    command: [acesup, serve, --no-worker]
    networks: [front, back]
    deploy:
      replicas: ${ACESUP_SERVERS:-2}
    ulimits:
      nofile: 65536
    healthcheck:
      test:
        - CMD
        - python
        - -c
        - >-
          import http.client as h, os;
          c = h.HTTPConnection(os.environ["ACESUP_HOST"], os.environ.get("ACESUP_PORT", 8000));
          c.request("GET", "/health/ready");
          assert c.getresponse().status == 200
      interval: 10s
      start_period: 60s

  worker:
    <<: *role
    command: [celery, -A, acesup_site, worker, --without-mingle, --without-gossip]
    networks: [outbound, back]
    # When the machine is busy, moves come before reviews.
    cpu_shares: 128
    healthcheck:
      test:
        - CMD-SHELL
        - celery -A acesup_site inspect ping --timeout 10 --destination celery@$$(uname -n)
      interval: 60s
      start_period: 60s

  beat:
    <<: *role
    command: [celery, -A, acesup_site, beat]
    healthcheck:
      test: [CMD, acesup, check_worker]
      interval: 60s
      start_period: 60s

  migrate:
    <<: *role
    command: [acesup, migrate, --no-input]
    restart: "no"
    depends_on:
      postgres: {condition: service_healthy}

  secrets:
    build: .
    command: [acesup, make_secrets, /secrets]
    restart: "no"
    network_mode: none
    volumes:
      - secrets:/secrets

  postgres:
    image: postgres:17-alpine
    # Left to itself, it would log a failed statement or row, deck and all.
    command:
      - postgres
      - --max_connections=200
      - --log_min_error_statement=panic
      - --log_error_verbosity=terse
    restart: unless-stopped
    stop_grace_period: 60s
    shm_size: 256mb
    networks: [back]
    environment:
      POSTGRES_USER: acesup
      POSTGRES_PASSWORD_FILE: /secrets/database_password
    volumes:
      - database:/var/lib/postgresql/data
      - secrets:/secrets:ro
    logging: *logging
    healthcheck:
      test: [CMD, pg_isready, --quiet, --host, 127.0.0.1, --username, acesup]
      interval: 5s
      start_period: 60s
    depends_on:
      secrets: {condition: service_completed_successfully}

  redis:
    image: redis:7-alpine
    # It holds nothing that needs keeping.
    command: [redis-server, --save, "", --appendonly, "no"]
    restart: unless-stopped
    networks: [back]
    logging: *logging
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s

networks:
  # The servers reach sign-in providers and the mail server through this one.
  front:
  # The workers post to chat services through this one.
  outbound:
  back:
    internal: true

volumes:
  certificates:
  database:
  secrets:
  static:
