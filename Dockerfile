FROM python:3.11-slim

ENV PIP_NO_CACHE_DIR=1 \
    KINWORD_HOME=/data/store \
    KINWORD_DATA=/data/downloads \
    HF_HOME=/data/encoders \
    NUMBA_CACHE_DIR=/data/compiled

# The chart in a report's Word document is drawn in one of the machine's fonts.
RUN apt-get update && apt-get install -y --no-install-recommends fonts-dejavu-core \
    && rm -r /var/lib/apt/lists/*
COPY requirements.txt /src/
RUN pip install --no-deps --index-url https://download.pytorch.org/whl/cpu \
        "$(grep '^torch==' /src/requirements.txt)" \
    && pip install -r /src/requirements.txt
COPY . /src
RUN pip install --no-deps /src \
    && useradd --create-home --uid 1000 kinword \
    && install -d -o kinword -g kinword /data

USER kinword
WORKDIR /home/kinword
VOLUME /data
EXPOSE 8501
HEALTHCHECK --start-period=30s \
    CMD ["python", "-c", "import urllib.request as u; u.urlopen('http://127.0.0.1:8501/_stcore/health')"]
ENTRYPOINT ["kinword"]
CMD ["serve", "--host", "0.0.0.0", "--port", "8501"]
