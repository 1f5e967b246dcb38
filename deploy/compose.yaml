# Two replicas behind nginx, published on this machine's loopback only:
#   STARCERT_TOKEN=... docker compose -f deploy/compose.yaml up --build
name: starcert

x-replica: &replica
  # No image name: each replica gets its own, since two builds of one tag fail in parallel.
  build:
    context: ..
    dockerfile: deploy/Dockerfile
  environment:
    STARCERT_TOKEN: ${STARCERT_TOKEN:?choose a bearer token}
    STARCERT_INSECURE: "true" # no TLS inside this private network
    STARCERT_WORKERS: "2"
    STARCERT_WORKER_MEMORY: "1024"
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  mem_limit: 3g
  stop_grace_period: 30s
  restart: unless-stopped

services:
  replica-1: *replica
  replica-2: *replica
  nginx:
    image: nginx:1.26-alpine
    ports: ["127.0.0.1:50051:50051"]
    volumes: ["./nginx.conf:/etc/nginx/nginx.conf:ro"]
    depends_on:
      replica-1: { condition: service_healthy }
      replica-2: { condition: service_healthy }
    restart: unless-stopped
