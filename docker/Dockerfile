# For linux/arm64 and linux/amd64. Every dependency is a wheel, so nothing is compiled.
ARG PYTHON=python:3.14-slim-trixie

FROM $PYTHON AS build
ENV PIP_NO_CACHE_DIR=1 PIP_DISABLE_PIP_VERSION_CHECK=1
WORKDIR /source
RUN python3 -m venv /opt/doorsight
COPY requirements.txt .
RUN /opt/doorsight/bin/pip install --only-binary=:all: --no-deps -r requirements.txt
COPY . .
RUN /opt/doorsight/bin/pip install --no-deps . && /opt/doorsight/bin/pip check
RUN cp -r docker/models /opt/doorsight/models \
    && /opt/doorsight/bin/doorsight models fetch /opt/doorsight/models \
    && chmod -R a+rX /opt/doorsight

FROM $PYTHON
RUN useradd --uid 10001 --user-group --home-dir /tmp --no-create-home doorsight \
    && install -d -o doorsight -g doorsight -m 700 /data
COPY --from=build /opt/doorsight /opt/doorsight
ENV PATH=/opt/doorsight/bin:$PATH \
    PYTHONDONTWRITEBYTECODE=1 \
    PYTHONUNBUFFERED=1 \
    SQLITE_TMPDIR=/data \
    DOORSIGHT_DATA_DIR=/data \
    DOORSIGHT_MODELS_DIR=/opt/doorsight/models
USER 10001
WORKDIR /data
VOLUME /data
EXPOSE 8000
# The first start tunes the models, which can take minutes on a small board.
HEALTHCHECK --start-period=5m --timeout=10s \
    CMD ["python3", "-c", "import http.client as h; c = h.HTTPConnection('127.0.0.1', 8000); c.request('GET', '/readyz'); exit(c.getresponse().status != 200)"]
ENTRYPOINT ["doorsight"]
CMD ["serve", "--host", "0.0.0.0"]
