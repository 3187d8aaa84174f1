ARG PYTHON_IMAGE=docker.io/library/python:3.11-slim

FROM ${PYTHON_IMAGE} AS build
ENV PIP_NO_CACHE_DIR=1 PIP_DISABLE_PIP_VERSION_CHECK=1
WORKDIR /src
RUN python -m venv /opt/hanoi
COPY requirements/runtime.txt requirements/
RUN /opt/hanoi/bin/pip install --require-hashes -r requirements/runtime.txt
COPY pyproject.toml README.md ./
COPY core core/
COPY jobs jobs/
COPY service service/
COPY worker worker/
RUN /opt/hanoi/bin/pip install --no-deps . && /opt/hanoi/bin/hanoi compile

FROM ${PYTHON_IMAGE}
RUN useradd --uid 10001 --no-create-home hanoi
COPY --from=build /opt/hanoi /opt/hanoi
# Without the last two, every thread and every core costs memory that is never used.
ENV PATH=/opt/hanoi/bin:$PATH MALLOC_ARENA_MAX=2 OPENBLAS_NUM_THREADS=1
USER 10001
EXPOSE 8000
CMD ["hanoi", "api", "--host", "0.0.0.0", "--port", "8000"]
