name: doorsight

x-hardened: &hardened
  restart: unless-stopped
  read_only: true
  cap_drop: [ALL]
  security_opt: [no-new-privileges:true]
  logging:
    driver: local # It rotates its files.

services:
  doorsight:
    <<: *hardened
    image: doorsight:local
    build:
      context: ..
      dockerfile: docker/Dockerfile
    env_file:
      - path: .env # DOORSIGHT_* settings, and TZ
        required: false
    ports: ["127.0.0.1:8000:8000"]
    volumes: [data:/data]
    tmpfs: [/tmp]
    stop_grace_period: 20s

  proxy:
    <<: *hardened
    profiles: [tls]
    image: caddy:2-alpine
    cap_add: [NET_BIND_SERVICE]
    environment:
      HOST: ${HOST:-localhost} # the name or address by which devices reach this box
    ports: ["443:443"]
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    tmpfs: [/config]
    depends_on: [doorsight]

volumes:
  data:
  certificates:
