# shellcheck shell=bash
# Scratch git repositories made from the samples, for demo.sh and accuracy.sh to source.
# It keeps to bash 3.2 and POSIX tools, which is what macOS has.

samples=$(CDPATH='' cd -- "$(dirname -- "${BASH_SOURCE[0]}")" && pwd)
product=$(dirname -- "$samples")
sources=src/main/java/dev/abreast/samples
# Maven prefers JAVA_HOME to the PATH, so this does too.
jdk_bin=${JAVA_HOME:+$JAVA_HOME/bin/}

die() {
  printf '%s: %s\n' "${0##*/}" "$*" >&2
  exit 1
}

# require PROGRAM PACKAGE
require() {
  command -v "$1" >/dev/null ||
    die "$1 is not on the PATH. Install it: apt-get install $2, or brew install $2."
}

require_tools() {
  local major
  major=$("${jdk_bin}javac" -version 2>&1 | sed -n 's/^javac \([0-9][0-9]*\).*/\1/p') || true
  [ "${major:-0}" -ge 17 ] ||
    die "${jdk_bin}javac is missing or older than 17. Install JDK 17 or later" \
      "(apt-get install default-jdk, or brew install openjdk) and point JAVA_HOME at it."
  require mvn maven
  require git git
}

install_product() {
  (cd "$product" && mvn -B -q install -DskipTests -pl perf-maven-plugin -am) ||
    die "Abreast did not build. Maven's messages are above."
}

# Makes the folder $scratch, which is removed at the end unless the script fails.
open_scratch() {
  local name temporary=${TMPDIR:-/tmp}
  # A CI job's or a git hook's variables describe another repository, and would pick the baseline.
  for name in $(compgen -e); do
    case $name in
      CI | CI_* | GITHUB_* | GITLAB_CI | CHANGE_* | JENKINS_*) unset "$name" ;;
    esac
  done
  for name in $(git rev-parse --local-env-vars); do
    unset "$name"
  done
  scratch=$(mktemp -d "${temporary%/}/abreast.XXXXXX")
  trap close_scratch EXIT
  trap 'exit 130' INT
  trap 'exit 143' TERM
}

close_scratch() {
  local status=$?
  cd /
  if [ "$status" -eq 0 ]; then
    rm -rf "$scratch"
  else
    echo "The scratch files are kept in $scratch" >&2
  fi
}

# The first value of an element in Abreast's own POM.
pom_value() {
  awk -F '[<>]' -v name="$1" '$2 == name { print $3; exit }' "$product/pom.xml"
}

# dependency GROUP ARTIFACT VERSION
dependency() {
  cat <<XML
    <dependency>
      <groupId>$1</groupId>
      <artifactId>$2</artifactId>
      <version>$3</version>
    </dependency>
XML
}

# write_pom DEPENDENCIES: all that a project needs, which is JMH and the plugin, and any others.
write_pom() {
  cat >pom.xml <<XML
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>com.example</groupId>
  <artifactId>scratch</artifactId>
  <version>1.0-SNAPSHOT</version>
  <properties>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <maven.compiler.source>17</maven.compiler.source>
    <maven.compiler.target>17</maven.compiler.target>
  </properties>
  <dependencies>
$(dependency org.openjdk.jmh jmh-core "$(pom_value jmh.version)")${1:+
$1}
  </dependencies>
  <build>
    <plugins>
      <plugin>
        <groupId>dev.abreast</groupId>
        <artifactId>perf-maven-plugin</artifactId>
        <version>$(pom_value version)</version>
      </plugin>
    </plugins>
  </build>
</project>
XML
}

# new_repository NAME CLASS...: enters a new repository whose one commit, on main, holds these
# sample classes, named like Tokenizer or accuracy/RarePause.
new_repository() {
  local class folder
  folder=$(mktemp -d "$scratch/$1.XXXXXX")
  cd "$folder" || exit
  shift
  for class in "$@"; do
    mkdir -p "$(dirname "$sources/$class")"
    cp "$samples/$sources/$class.java" "$sources/$class.java"
  done
  write_pom ""
  echo target/ >.gitignore
  git -c init.defaultBranch=main init -q
  # Git before 2.28 ignores that setting.
  git symbolic-ref HEAD refs/heads/main
  commit "Add the code and its benchmarks"
}

# Commits everything, whatever identity, signing and hooks the user has set up.
commit() {
  git add -A
  git -c user.name=Abreast -c user.email=samples@example.com -c commit.gpgsign=false \
    -c core.hooksPath=/dev/null commit -q -m "$1"
}

# edit CLASS OLD NEW: replaces text that occurs exactly once, so that no change is lost unnoticed.
edit() {
  local file=$sources/$1.java text
  text=$(cat "$file")
  case $text in
    *"$2"*"$2"*) die "$file has \"$2\" more than once. Make this script's edit more exact." ;;
    *"$2"*) printf '%s%s%s\n' "${text%%"$2"*}" "$3" "${text#*"$2"}" >"$file" ;;
    *) die "$file does not have \"$2\". Bring this script's edit in line with the sample." ;;
  esac
}
