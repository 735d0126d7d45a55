# One service on SQLite:  docker compose up
# Several on PostgreSQL:  SLOTSMITH_ADMIN_KEY=… POSTGRES_PASSWORD=… docker compose --profile cluster up proxy replica worker

x-slotsmith: &slotsmith
  build:
    context: .
    args: {ENCODERS: "${ENCODERS:-}"}
  restart: unless-stopped
  stop_grace_period: 30s

x-cluster: &cluster
  <<: *slotsmith
  profiles: [cluster]
  environment:
    SLOTSMITH_DATABASE_URL: postgresql://slotsmith@postgres/slotsmith
    PGPASSWORD: ${POSTGRES_PASSWORD:-}
    SLOTSMITH_ADMIN_KEY:
    SLOTSMITH_TAG_KEY:
  depends_on:
    postgres: {condition: service_healthy}

services:
  slotsmith:
    <<: *slotsmith
    # It may have no key, so its port is published on this machine alone.
    command: serve --behind-localhost
    environment: [SLOTSMITH_ADMIN_KEY, SLOTSMITH_TAG_KEY]
    ports: ["127.0.0.1:8000:8000"]
    volumes: ["data:/data"]

  proxy:
    image: nginx:stable
    profiles: [cluster]
    restart: unless-stopped
    ports: ["8001:8080"]
    volumes: ["./proxy.conf:/etc/nginx/conf.d/default.conf:ro"]

  replica:
    <<: *cluster
    command: serve --no-worker
    deploy: {replicas: 2}
    depends_on:
      postgres: {condition: service_healthy}
      proxy: {condition: service_started} # Nothing else reaches them.

  worker:
    <<: *cluster
    command: worker
    healthcheck: {disable: true}

  postgres:
    image: postgres:17
    profiles: [cluster]
    restart: unless-stopped
    environment:
      POSTGRES_USER: slotsmith
      POSTGRES_PASSWORD:
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, slotsmith]
      interval: 5s
    volumes: ["postgres:/var/lib/postgresql/data"]

volumes:
  data:
  postgres:
