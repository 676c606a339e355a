# The site as an image. docker-compose.yml runs every one of its roles from this.

FROM python:3.12-slim-bookworm AS build
RUN apt-get update \
    && apt-get install --yes --no-install-recommends gcc libc6-dev \
    && python -m venv /opt/acesup
ENV PATH=/opt/acesup/bin:$PATH
WORKDIR /source
COPY requirements/run.txt requirements/
RUN pip install --no-cache-dir --requirement requirements/run.txt
COPY . .
# A failed compilation doesn't fail the install, so look. -P keeps the source out of the way.
RUN pip install --no-cache-dir --no-deps --no-build-isolation . \
    && python -P -c "from game import solver; assert solver.COMPILED"

FROM python:3.12-slim-bookworm
RUN useradd --uid 10001 --create-home acesup \
    && install --directory --owner acesup --mode 700 /secrets /data
COPY --from=build /opt/acesup /opt/acesup
ENV PATH=/opt/acesup/bin:$PATH PYTHONUNBUFFERED=1 ACESUP_DATA_DIR=/data ACESUP_HOST=0.0.0.0
USER acesup
WORKDIR /home/acesup
EXPOSE 8000
CMD ["acesup", "serve"]
