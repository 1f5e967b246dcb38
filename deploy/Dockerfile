# From the project's root: docker build -f deploy/Dockerfile -t starcert .
FROM python:3.11-slim-bookworm AS build
RUN apt-get update && apt-get install -y --no-install-recommends g++
COPY . /src
RUN python -m venv /opt/starcert \
 && /opt/starcert/bin/pip install --no-cache-dir -c /src/constraints.txt /src \
 && /opt/starcert/bin/starcert --version | grep -F 'C++'

FROM python:3.11-slim-bookworm
COPY --from=build /opt/starcert /opt/starcert
ENV PATH=/opt/starcert/bin:$PATH \
    STARCERT_LISTEN=0.0.0.0:50051 \
    STARCERT_HEALTH=0.0.0.0:50052 \
    STARCERT_METRICS=0.0.0.0:9464
USER 10001:10001
WORKDIR /tmp
EXPOSE 50051 50052 9464
HEALTHCHECK --interval=10s --timeout=5s --start-period=10s CMD ["python", "-m", "starcert_service.server.probe", "127.0.0.1:50052"]
# It refuses to start until it is given TLS and authentication, or STARCERT_INSECURE=true.
ENTRYPOINT ["starcert"]
CMD ["serve"]
