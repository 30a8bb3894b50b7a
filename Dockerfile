FROM python:3.11-slim AS build
RUN python -m venv /opt/golf
# The pinned dependencies first, so that a change to the code does not fetch them again.
COPY requirements/base.txt /source/requirements/
RUN /opt/golf/bin/pip install --no-cache-dir --requirement /source/requirements/base.txt
COPY . /source
RUN /opt/golf/bin/pip install --no-cache-dir --no-deps /source

FROM python:3.11-slim
RUN useradd --uid 1000 --user-group --create-home --home-dir /data golf
COPY --from=build /opt/golf /opt/golf
ENV PATH=/opt/golf/bin:$PATH GOLF_DATA_DIR=/data
USER golf
WORKDIR /data
VOLUME /data
EXPOSE 8000
CMD ["golf", "serve", "--host", "0.0.0.0"]
