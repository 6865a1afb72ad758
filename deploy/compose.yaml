# Purser with a PostgreSQL of its own. In this folder:
#   echo "DATABASE_PASSWORD=$(openssl rand -hex 24)" > .env
#   docker compose up --detach --wait && docker compose logs purser
name: purser

services:
  purser:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    environment:
      PURSER_DATABASE_URL: postgres://purser@database/purser?sslmode=disable
      PGPASSWORD: ${DATABASE_PASSWORD:?put DATABASE_PASSWORD in .env}
      PURSER_LOG_FORMAT: json
    ports:
      - 127.0.0.1:8080:8080
    volumes:
      - data:/data
    depends_on:
      database:
        condition: service_healthy
    restart: unless-stopped
    # Requests get 25 s to finish, and then jobs get 20.
    stop_grace_period: 60s
    read_only: true
    tmpfs:
      - /tmp
    cap_drop:
      - ALL
    security_opt:
      - no-new-privileges:true

  database:
    image: postgres:17
    environment:
      POSTGRES_USER: purser
      POSTGRES_PASSWORD: ${DATABASE_PASSWORD:?put DATABASE_PASSWORD in .env}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, which the server that only initialises the data does not listen on.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=purser]
      interval: 2s
      retries: 30
    restart: unless-stopped
    shm_size: 256mb

volumes:
  data:
  database:
