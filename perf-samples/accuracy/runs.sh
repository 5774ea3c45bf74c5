# shellcheck shell=bash
# Runs Abreast or plain JMH in a scratch repository, and keeps their output in the folder $kept.
# shellcheck disable=SC2034,SC2154 # Those come from, and go to, the script that sources this.

# perf GOAL ARGUMENT...: keeps the log and the result, and sets $status to Maven's.
perf() {
  status=0
  mvn -B "perf:$1" "${@:2}" >"$kept/maven.log" 2>&1 || status=$?
  if [ -f target/perf/result.json ]; then
    cp target/perf/result.json "$kept"
  fi
}

# Compiles the workloads as a project without Abreast's plugin would, and sets $class_path.
build_plain_jmh() {
  write_pom "$(
    dependency org.openjdk.jmh jmh-generator-annprocess "$(pom_value jmh.version)"
    dependency dev.abreast perf-api "$(pom_value version)"
  )"
  mkdir -p target/plain
  {
    mvn -B org.apache.maven.plugins:maven-dependency-plugin:3.8.1:build-classpath \
      -Dmdep.outputFile=target/class-path &&
      class_path=target/plain:$(cat target/class-path) &&
      "${jdk_bin}javac" -cp "$class_path" -d target/plain \
        -processor org.openjdk.jmh.generators.BenchmarkProcessor "$sources"/*/*.java
  } >"$kept/build.log" 2>&1 || die "The workloads did not build for JMH. See $kept/build.log."
}

# plain_jmh NAME OPTION...
plain_jmh() {
  "${jdk_bin}java" -cp "$class_path" org.openjdk.jmh.Main -foe true \
    -rf json -rff "$kept/$1.json" "${@:2}" >"$kept/$1.log" 2>&1 ||
    die "JMH failed. See $kept/$1.log."
}
