# The jar is the same for every processor, so a cross-platform build compiles it natively.
FROM --platform=$BUILDPLATFORM maven:3.9-eclipse-temurin-17 AS build
WORKDIR /build
COPY .mvn .mvn
COPY pom.xml pom.xml
COPY src/main src/main
RUN --mount=type=cache,target=/root/.m2 mvn --batch-mode --quiet package -Dmaven.test.skip=true

FROM eclipse-temurin:17-jre
COPY --from=build /build/target/stockade.jar /app/stockade.jar
COPY --chmod=644 src/main/jvm.options /app/jvm.options
# A number, so that Kubernetes can tell that it is not root.
USER 65532:65532
ENV STOCKADE_HTTP_HOST=0.0.0.0
EXPOSE 8080
# The rest of the memory limit is for network buffers, compiled code and thread stacks.
ENTRYPOINT ["java", "@/app/jvm.options", "-XX:MaxRAMPercentage=65", "-XX:+ExitOnOutOfMemoryError", "-jar", "/app/stockade.jar"]
