# BUILD_IMAGE needs JDK 25 and Maven 3.8 or newer. RUNTIME_IMAGE needs Java 25's java and keytool on PATH, but no shell.
ARG BUILD_IMAGE=maven:3.9-eclipse-temurin-25
ARG RUNTIME_IMAGE=eclipse-temurin:25-jre

FROM ${BUILD_IMAGE} AS build
WORKDIR /src
COPY .mvn .mvn
COPY pom.xml .
COPY src/main src/main
RUN ["mvn", "--batch-mode", "--no-transfer-progress", "package"]

# An AOT cache fits only the runtime that made it, so the last two stages have the same base.
FROM ${RUNTIME_IMAGE} AS train
USER 0
COPY --from=build /src/target/etcd-admission.jar /train/etcd-admission.jar
RUN ["java", "-Djarmode=tools", "-jar", "/train/etcd-admission.jar", "extract", "--destination", "/app"]
COPY src/main/image/jvm.options /app/jvm.options
# The training run serves TLS, so that the cache covers handshakes. Its key stays in this stage.
RUN ["keytool", "-genkeypair", "-keyalg", "EC", "-groupname", "secp256r1", "-dname", "CN=training", \
     "-keystore", "/train/key.p12", "-storepass", "training"]
# It also warms up for long, as the cache keeps what the JVM has learnt about the code of a review.
RUN ["java", "@/app/jvm.options", "-XX:AOTCacheOutput=/app/etcd-admission.aot", "-Dspring.aot.enabled=true", \
     "-Detcd-admission.training", "-Detcd-admission.warm-up-cpu=25s", \
     "-Dserver.ssl.bundle=training", \
     "-Dspring.ssl.bundle.jks.training.keystore.location=/train/key.p12", \
     "-Dspring.ssl.bundle.jks.training.keystore.password=training", \
     "-jar", "/app/etcd-admission.jar", "--port=0", "--metrics-port=0", "--exit-when-ready"]

FROM ${RUNTIME_IMAGE}
LABEL org.opencontainers.image.title="etcd-admission" \
      org.opencontainers.image.description="An admission webhook that guards etcd on Kubernetes"
COPY --from=train /app /app
# Each further arena of the C library keeps freed memory of its own.
ENV MALLOC_ARENA_MAX=1
USER 65532:65532
EXPOSE 8443 9090
ENTRYPOINT ["java", "@/app/jvm.options", "-XX:AOTCache=/app/etcd-admission.aot", "-Dspring.aot.enabled=true", \
            "-jar", "/app/etcd-admission.jar"]
