FROM node:20-bookworm-slim AS node

FROM rust:1.95-bookworm AS build
# The server's build script builds the web client.
COPY --from=node /usr/local/bin/node /usr/local/bin/
COPY --from=node /usr/local/lib/node_modules/npm /usr/local/lib/node_modules/npm
RUN ln -s ../lib/node_modules/npm/bin/npm-cli.js /usr/local/bin/npm
WORKDIR /source
COPY . .
RUN cargo build --release --locked

FROM debian:bookworm-slim
RUN apt-get update \
    && apt-get install --yes --no-install-recommends curl \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --system astragal \
    && install --directory --owner astragal /data
COPY --from=build /source/target/release/astragal /usr/local/bin/
USER astragal
VOLUME /data
EXPOSE 7420
HEALTHCHECK --interval=10s --timeout=6s --start-period=20s CMD ["curl", "--fail", "--silent", "http://127.0.0.1:7420/healthz"]
CMD ["astragal", "serve", "--listen", "0.0.0.0:7420", "--data-dir", "/data"]
