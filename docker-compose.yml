# Astragal with PostgreSQL. Put POSTGRES_PASSWORD=... in a file named .env, then: docker compose up
services:
  astragal:
    build: .
    init: true
    restart: unless-stopped
    ports:
      - "${ASTRAGAL_LISTEN:-127.0.0.1:7420}:7420"
    environment:
      DATABASE_URL: postgres://astragal@postgres/astragal
      # Kept out of the URL, where some characters would need escaping.
      PGPASSWORD: ${POSTGRES_PASSWORD:?choose a password for the database}
      ASTRAGAL_ADMIN_PASSWORD: ${ASTRAGAL_ADMIN_PASSWORD:-}
    volumes:
      - data:/data
    healthcheck:
      test: ["CMD", "curl", "--fail", "--silent", "http://127.0.0.1:7420/healthz"]
      interval: 10s
      timeout: 6s
    depends_on:
      postgres:
        condition: service_healthy

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: astragal
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?choose a password for the database}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, since the first start briefly runs a server that listens only on its socket.
      test: ["CMD", "pg_isready", "--host", "127.0.0.1", "--username", "astragal"]
      interval: 5s
      retries: 12

volumes:
  data:
  postgres:
