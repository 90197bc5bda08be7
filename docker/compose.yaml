name: doorsight

x-hardened: &hardened
  restart: unless-stopped
  read_only: true
  cap_drop: [ALL]
  security_opt: [no-new-privileges:true]
  logging:
    driver: local # It rotates its files.

x-server: &server
  <<: *hardened
  image: doorsight:local
  env_file:
    - path: .env # DOORSIGHT_* settings, and TZ
      required: false
  tmpfs: [/tmp]
  stop_grace_period: 20s

x-caddy: &caddy
  <<: *hardened
  image: caddy:2-alpine
  cap_add: [NET_BIND_SERVICE]
  ports: ["443:443"]
  volumes:
    - ./Caddyfile:/etc/caddy/Caddyfile:ro
    - certificates:/data
  tmpfs: [/config]

services:
  doorsight:
    <<: *server
    build: &build
      context: ..
      dockerfile: docker/Dockerfile
    ports: ["127.0.0.1:8000:8000"]
    volumes: [data:/data]

  proxy:
    <<: *caddy
    profiles: [tls]
    environment:
      HOST: ${HOST:-localhost} # the name or address by which devices reach this box
    depends_on: [doorsight]

  database:
    <<: *hardened
    profiles: [replicas]
    image: postgres:15-bookworm
    user: postgres
    environment:
      POSTGRES_USER: doorsight
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-} # It refuses to start without one.
    volumes: [database:/var/lib/postgresql/data]
    tmpfs: [/tmp, "/var/run/postgresql:mode=1777"]
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=doorsight]
      interval: 5s

  replica-1: &replica
    <<: *server
    pull_policy: never # The other builds the image.
    profiles: [replicas]
    environment:
      DOORSIGHT_DATABASE_URL: postgresql://doorsight:${POSTGRES_PASSWORD:-}@database/doorsight
    depends_on:
      database: { condition: service_healthy }

  replica-2:
    <<: *replica
    build: *build
    pull_policy: missing

  balancer:
    <<: *caddy
    profiles: [replicas]
    environment:
      HOST: ${HOST:-localhost}
      UPSTREAMS: replica-1:8000 replica-2:8000
    depends_on: [replica-1, replica-2]

volumes:
  data:
  certificates:
  database:
