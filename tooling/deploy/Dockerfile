# From the top of the checkout: docker build --file tooling/deploy/Dockerfile --tag riposte .

FROM python:3.11-slim AS build
COPY . /source
RUN python -m venv /opt/riposte \
    && /opt/riposte/bin/pip install --no-cache-dir --constraint /source/constraints.txt /source

FROM python:3.11-slim
COPY --from=build /opt/riposte /opt/riposte
RUN useradd --system --uid 10001 riposte && install -d -o riposte -m 700 /data
ENV PATH=/opt/riposte/bin:$PATH RIPOSTE_DATA=/data
USER riposte
VOLUME /data
EXPOSE 8000
HEALTHCHECK --start-period=60s \
    CMD ["python", "-c", "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/healthz', timeout=10)"]
CMD ["riposte", "serve", "--host", "0.0.0.0", "--port", "8000"]
