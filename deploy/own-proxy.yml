# Runs docker-compose.yml behind a proxy of the host's own, which keeps ports 80 and 443. In .env:
#   COMPOSE_FILE=docker-compose.yml:deploy/own-proxy.yml
# It needs Compose 2.24.4 or later.

services:
  proxy:
    ports: !override
      - 127.0.0.1:${ACESUP_LOCAL_PORT:-8080}:80
    environment:
      SITE_ADDRESS: http://
      # Only the host can reach the port, from whichever address Docker gives it.
      TRUSTED_PROXIES: 0.0.0.0/0 ::/0

  web:
    environment:
      # The host's proxy, and Caddy.
      ACESUP_PROXIES: "2"
