ARG PYTHON_IMAGE=docker.io/library/python:3.11-slim

FROM ${PYTHON_IMAGE} AS dependencies
ENV PIP_NO_CACHE_DIR=1 PIP_DISABLE_PIP_VERSION_CHECK=1
# The official image ships no bytecode, and none can be written to a read-only root.
RUN python -m compileall -q -x '/(site-packages|tests?)/' \
      "$(python -c 'import sysconfig; print(sysconfig.get_path("stdlib"))')" \
    && useradd --uid 10001 --no-create-home hanoi \
    && python -m venv /opt/hanoi
COPY requirements/runtime.txt /opt/hanoi/
RUN /opt/hanoi/bin/pip install --require-hashes -r /opt/hanoi/runtime.txt

# The loops depend on the core alone, so no other change compiles them again.
FROM dependencies AS loops
COPY core /src/core/
RUN PYTHONPATH=/src/core NUMBA_CACHE_DIR=/loops /opt/hanoi/bin/python -c \
      'from hanoi_core.serving import compile_every_loop; compile_every_loop()'

FROM dependencies AS package
WORKDIR /src
COPY pyproject.toml README.md ./
COPY contract contract/
COPY core core/
COPY jobs jobs/
COPY service service/
COPY worker worker/
RUN /opt/hanoi/bin/pip install --no-deps --ignore-installed --prefix /package .

FROM dependencies
# Without the last two, every thread and every core costs memory that is never used.
ENV PATH=/opt/hanoi/bin:$PATH XDG_CACHE_HOME=/opt/hanoi/cache MALLOC_ARENA_MAX=2 OPENBLAS_NUM_THREADS=1
COPY --from=loops /loops /opt/hanoi/cache/hanoi-service/compiled
COPY --from=package /package /opt/hanoi
USER 10001
EXPOSE 8000
CMD ["hanoi", "api", "--host", "0.0.0.0", "--port", "8000"]
