# Two Riposte processes, PostgreSQL and Redis, for the nginx.conf beside this file. See docs/deployment.md.

name: riposte

x-riposte: &riposte
  build:
    context: ../..
    dockerfile: tooling/deploy/Dockerfile
  restart: unless-stopped
  environment:
    RIPOSTE_URL: ${RIPOSTE_URL:?Set it to the public address, such as https://table.example.org}
    DATABASE_URL: postgres://riposte:${POSTGRES_PASSWORD:?Set it to a long run of letters and digits}@postgres/riposte
    REDIS_URL: redis://redis:6379/0
  volumes:
    - data:/data
  depends_on:
    postgres:
      condition: service_healthy
    redis:
      condition: service_started

services:
  first:
    <<: *riposte
    ports:
      - 127.0.0.1:8001:8000

  second:
    <<: *riposte
    ports:
      - 127.0.0.1:8002:8000

  postgres:
    image: postgres:15
    restart: unless-stopped
    command: postgres -c idle_in_transaction_session_timeout=5min
    environment:
      POSTGRES_USER: riposte
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: pg_isready --host 127.0.0.1 --username riposte
      interval: 5s
      retries: 12

  # It holds nothing that needs keeping.
  redis:
    image: redis:7
    restart: unless-stopped
    command: redis-server --save ""

volumes:
  data:
  postgres:
