#!/bin/sh
# Runs the Maven on PATH when it is 3.8 or newer. Otherwise downloads one pinned release, once.
set -eu

version=3.9.11
sha512=bcfe4fe305c962ace56ac7b5fc7a08b87d5abd8b7e89027ab251069faebee516b0ded8961445d6d91ec1985dfe30f8153268843c89aa392733d1a3ec956c9978
url=https://archive.apache.org/dist/maven/maven-3/$version/binaries/apache-maven-$version-bin.tar.gz
cache=${XDG_CACHE_HOME:-$HOME/.cache}/etcd-admission
home=$cache/apache-maven-$version

fail() {
  echo "mvnw: $1" >&2
  exit 1
}

checksum() {
  if command -v sha512sum >/dev/null; then sha512sum "$1"; else shasum -a 512 "$1"; fi | cut -d ' ' -f 1
}

if mvn --batch-mode --version 2>/dev/null | grep -Eq 'Apache Maven (3\.([89]|[1-9][0-9])|[4-9])\.'; then
  exec mvn "$@"
fi

if [ ! -x "$home/bin/mvn" ]; then
  mkdir -p "$cache"
  download=$(mktemp -d "$cache/download.XXXXXX")
  trap 'rm -rf "$download"' EXIT
  echo "mvnw: downloading Maven $version" >&2
  curl -fsSL -o "$download/maven.tar.gz" "$url" || fail "cannot download $url; put Maven 3.8 or newer on PATH"
  [ "$(checksum "$download/maven.tar.gz")" = "$sha512" ] || fail "the checksum of $url is wrong"
  tar -xzf "$download/maven.tar.gz" -C "$download"
  mv "$download/apache-maven-$version" "$cache"
  rm -rf "$download"
fi
exec "$home/bin/mvn" "$@"
